// Not a module, and in old syntax, so that it runs in the browsers which nothing else does.

if (location.protocol === "file:") {
  document.documentElement.setAttribute("data-unsupported", "file");
} else if (!(window.WebAssembly && window.Worker && window.Response && "json" in Response)) {
  document.documentElement.setAttribute("data-unsupported", "old");
}

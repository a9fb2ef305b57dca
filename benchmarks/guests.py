"""How long a guest with an empty cache waits for the lobby, over a slow line. It needs root.

python -m benchmarks.guests [--runs 5] [--mbit 1.6] [--ms 150]

The guest's browser has a network of its own. Its one line, which delays every packet, leads to
the host's browser, the broker, and nginx with TLS, HTTP/2 and gzip, as public hosts have.
"""

import argparse
import fcntl
import os
import struct
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from queue import SimpleQueue
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import sync_playwright

from tests.browser.chromium import PHONE
from tests.site.built import BROKER_PORT
from tests.site.network import ADDRESS, Network
from tests.web.proxy import NGINX, make_certificate
from timebandits.engine import PUBLISHED
from timebandits.site.build.folder import write_release
from timebandits.site.build.friends import Friends
from timebandits.site.build.release import release

GUEST = "198.51.100.1"
_TUNSETIFF, _PLAIN_PACKETS = 0x400454CA, 0x1001
_NGINX = f"""daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off; include /etc/nginx/mime.types; types {{ text/javascript mjs; }}
  gzip on; gzip_types *; gzip_comp_level 6;
  server {{
    listen 443 ssl http2; ssl_certificate fullchain.pem; ssl_certificate_key privkey.pem;
    ssl_protocols TLSv1.3; root site;
    location /peerjs {{
      proxy_pass http://127.0.0.1:{BROKER_PORT}; proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
    }}
  }}
}}"""
_IN_THE_LOBBY = """new MutationObserver(() => {
  if (document.querySelector("#lobby:not([hidden]) #sitters li"))
    window.arrived ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true })"""


class Direction:
    """Carries packets from one end of the line to the other."""

    def __init__(self, source, sink, mbit, ms):
        self.carried, late = 0, SimpleQueue()

        def take():
            free_at = 0
            while packet := os.read(source, 2000):
                free_at = max(free_at, time.monotonic()) + len(packet) * 8 / (mbit * 1e6)
                self.carried += len(packet)
                late.put((free_at + ms / 2000, packet))

        def give():
            while True:
                due, packet = late.get()
                time.sleep(max(0, due - time.monotonic()))
                os.write(sink, packet)

        for work in (take, give):
            Thread(target=work, daemon=True).start()


def line_end(network, wiring):
    with network.entered():
        end = os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(end, _TUNSETIFF, struct.pack("16sH", b"line", _PLAIN_PACKETS))
    network.run("ip", "-batch", "-", text=f"link set line up\n{wiring}\n")
    return end


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--mbit", type=float, default=1.6)
    parser.add_argument("--ms", type=float, default=150)
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        friends = Friends.using(f"https://{ADDRESS}", ["none"])
        write_release(folder / "site", release(PUBLISHED, friends=friends))
        make_certificate(folder)
        (folder / "nginx.conf").write_text(_NGINX)
        near, far = (stack.enter_context(Network(folder / name)) for name in ("near", "far"))
        near.start_broker()
        with near.entered():
            stack.callback(subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf"]).kill)
        moved = f"link del near\naddress add {GUEST}/32 dev line\nroute add default dev line"
        ends = line_end(near, f"route add {GUEST} dev line src {ADDRESS}"), line_end(far, moved)
        down = Direction(*ends, options.mbit, options.ms)
        Direction(*reversed(ends), options.mbit, options.ms)

        chromium = stack.enter_context(sync_playwright()).chromium
        phone = {"viewport": PHONE, "ignore_https_errors": True}
        host = near.chromium(chromium).new_page(**phone)
        host.goto(f"https://{ADDRESS}/")
        host.click("#with-friends")
        host.click("#new-table")
        host.get_by_role("button", name="Invite friends").click()
        host.wait_for_selector("[data-state=open]")
        link = host.get_attribute("[data-invitation]", "data-invitation")
        time.sleep(5)  # the host fetches the rest of the site
        guests, seconds, sizes = far.chromium(chromium), [], []
        for _ in range(options.runs):
            guest, before = guests.new_page(**phone), down.carried
            guest.add_init_script(_IN_THE_LOBBY)
            guest.goto(link)
            seconds.append(guest.wait_for_function("() => window.arrived").json_value() / 1000)
            time.sleep(2)  # for the fonts and the QR code
            sizes.append((down.carried - before) / 1000)
            guest.close()
        print(f"In the lobby after {median(seconds):.1f} s (at most {max(seconds):.1f} s),")
        print(f"with {max(sizes):.0f} KB fetched, headers and all.")


if __name__ == "__main__":
    main()

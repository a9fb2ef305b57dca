// The server's routes; docs/protocol.md describes them.

export class Refused extends Error {}

async function call(address, request) {
  const response = await fetch(address, request).catch(() => {
    throw new Refused("The table cannot be reached. Check your connection.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.text);
  return answer;
}

export const get = (address) => call(address);
export const post = (address, body) =>
  call(address, { method: "POST", body: JSON.stringify(body) });

export function visit(code) {
  location.assign(`/t/${code}`);
}

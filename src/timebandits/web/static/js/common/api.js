// Asking the host for something; docs/protocol.md describes its routes.

import { request } from "./host.js";

export class Refused extends Error {}

/** @param {Promise<Response>} coming */
export async function received(coming) {
  const response = await coming.catch(() => {
    throw new Refused("The table cannot be reached. Check your connection.");
  });
  if (!response.ok) throw new Refused((await response.json()).text);
  return response;
}

/** @param {string} path @param {RequestInit} options */
const call = async (path, options) => (await received(request(path, options))).json();

/** @param {unknown} [body] */
const posting = (body) => ({ method: "POST", body: JSON.stringify(body) });

export const api = {
  /** @returns {Promise<HelloReply>} */
  hello: () => call("hello", posting()),
  /** @param {NewTable} wishes @returns {Promise<CodeReply>} */
  newTable: (wishes) => call("tables", posting(wishes)),
  /** @param {string} code @returns {Promise<CodeReply>} */
  table: (code) => call(`tables/${encodeURIComponent(code)}`, {}),
  /** @param {string} code @returns {Promise<ReplayReply>} */
  replay: (code) => call(`tables/${code}/replay`, {}),
  /** @param {string} code */
  record: async (code) => (await received(request(`tables/${code}/record`, {}))).blob(),
  /** @param {string} key @returns {Promise<RulesReply>} */
  rules: (key) => call(`rules/${key}`, {}),
};

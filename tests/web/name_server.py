"""Stands in on loopback for a caching resolver (over UDP) and for the zone's own server (TCP)."""

import socketserver
from contextlib import suppress
from functools import cache
from threading import Thread

from dns import flags, message, query, rcode, rdatatype, rrset

ZONE = "trycloudflare.com."
RECORDS = {
    (ZONE, "NS"): "ns.stand-in.test.",
    (ZONE, "SOA"): "ns.stand-in.test. dns.stand-in.test. 1 1 1 1 1800",
    ("ns.stand-in.test.", "A"): "127.0.0.1",
}


class NameServer:
    def __init__(self):
        self.reset()
        while True:
            tcp = socketserver.TCPServer(("127.0.0.1", 0), self._over_tcp)
            with suppress(OSError):
                udp = socketserver.UDPServer(tcp.server_address, self._over_udp)
                break
            tcp.server_close()
        self.port = tcp.server_address[1]
        for server in (tcp, udp):
            Thread(target=server.serve_forever, daemon=True).start()

    def reset(self):
        self.denials = 0  # still to give, before a tunnel's name exists
        self.network = "open"  # or "closed" to TCP, or "diverted" to the cache
        self.cached_as_missing = []

    def _over_udp(self, request, client, _server):
        data, line = request
        line.sendto(self._reply(message.from_wire(data), from_cache=True).to_wire(), client)

    def _over_tcp(self, line, _client, _server):
        if self.network != "closed":
            question, _ = query.receive_tcp(line)
            query.send_tcp(line, self._reply(question, from_cache=self.network == "diverted"))

    def _reply(self, question, from_cache):
        reply, (asked,) = message.make_response(question), question.question
        name, kind = str(asked.name), rdatatype.to_text(asked.rdtype)
        reply.flags |= flags.RA if from_cache else flags.AA
        if (name, kind) not in RECORDS and self.denials:
            self.denials -= 1
            self.cached_as_missing += [name] if from_cache else []
            reply.set_rcode(rcode.NXDOMAIN)
        else:
            record = RECORDS.get((name, kind), "127.0.0.1")
            reply.answer.append(rrset.from_text(name, 60, "IN", kind, record))
        return reply


name_server = cache(NameServer)

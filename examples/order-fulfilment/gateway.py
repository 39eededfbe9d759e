"""Simulates a card gateway. PUT /KEY charges a card once, and DELETE /KEY refunds that charge."""
import http.server, sys

charged_cents = {}
refunded_keys = set()


class GatewayHandler(http.server.BaseHTTPRequestHandler):
    def do_PUT(self):
        cents, card_token = self.rfile.read(int(self.headers["Content-Length"])).decode().split(" ", 1)
        if card_token == "declined":
            self.send_status(402)
        elif self.path in charged_cents:
            self.send_status(200)
        else:
            charged_cents[self.path] = cents
            print("charged", cents)
            # For this card, the first response is an error although the charge has taken effect.
            self.send_status(504 if card_token == "timeout" else 200)

    def do_DELETE(self):
        if self.path in charged_cents and self.path not in refunded_keys:
            refunded_keys.add(self.path)
            print("refunded", charged_cents[self.path])
        self.send_status(200)

    def send_status(self, status):
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()


http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), GatewayHandler).serve_forever()

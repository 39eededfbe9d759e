"""Simulates a carrier's API, which books a shipment."""
import http.server, json, sys


class CarrierHandler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        order = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["order"]
        print("booked", order)
        self.send_response(201)
        self.end_headers()
        self.wfile.write(f"Shipment of {order} booked".encode())


http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), CarrierHandler).serve_forever()

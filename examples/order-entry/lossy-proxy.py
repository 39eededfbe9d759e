"""Simulates an unreliable network: forwards requests to Waybill, and drops the first response."""
import http.server, json, sys, urllib.request

port, api_url = int(sys.argv[1]), sys.argv[2]


class ProxyHandler(http.server.BaseHTTPRequestHandler):
    has_dropped_response = False

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        response = urllib.request.urlopen(urllib.request.Request(api_url + self.path, body, dict(self.headers)))
        job = response.read()
        if ProxyHandler.has_dropped_response:
            self.send_response(response.status)
            self.end_headers()
            self.wfile.write(job)
        else:
            ProxyHandler.has_dropped_response = True
            print("lost job", json.loads(job)["id"])
            self.rfile.read()  # Blocks until the client disconnects.


http.server.HTTPServer(("127.0.0.1", port), ProxyHandler).serve_forever()

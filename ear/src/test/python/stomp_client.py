"""Relays JSON lines between a test and stomp.py: it sends the frames on stdin, and prints those received."""
import json
import sys

import stomp


class FrameRelay(stomp.ConnectionListener):
    def on_message(self, frame):
        print(json.dumps({"command": frame.cmd, "headers": frame.headers, "body": frame.body or ""}), flush=True)

    on_error = on_receipt = on_message


port, user, password = sys.argv[1:]
connection = stomp.Connection12([("127.0.0.1", int(port))], auto_content_length=False)
connection.set_listener("relay", FrameRelay())
connection.connect(user, password, wait=True)
for line in sys.stdin:
    call = json.loads(line)
    connection.send_frame(call["command"], call["headers"], call["body"])

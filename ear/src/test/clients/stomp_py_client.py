"""Runs the commands of ProtocolClient.java with stomp.py."""
import queue
import sys

import stomp

port, user, password = sys.argv[1:]


class FrameCollector(stomp.ConnectionListener):
    def __init__(self):
        self.frames = queue.Queue()

    def on_message(self, frame):
        self.frames.put(frame)

    on_error = on_receipt = on_message

    def await_frame(self, command):
        while True:
            frame = self.frames.get(timeout=60)
            if frame.cmd == "ERROR":
                raise ConnectionError(f"{frame.headers.get('message')} {frame.body}")
            if frame.cmd == command:
                return frame


def execute_command(command, destination, body=""):
    collector = FrameCollector()
    connection = stomp.Connection([("127.0.0.1", int(port))])
    connection.set_listener("", collector)
    connection.connect(user, password, wait=True)
    if command.startswith("send"):
        connection.send(destination, body, receipt="1")
        result = collector.await_frame("RECEIPT").body
    else:
        options = {} if command == "receive-auto" else {"ack": "client-individual"}
        connection.subscribe(destination, id="1", **options)
        message = collector.await_frame("MESSAGE")
        result = message.body
        if command == "receive-acknowledge":
            connection.ack(message.headers["message-id"], "1", receipt="1")
            collector.await_frame("RECEIPT")
    if command != "receive-hold":
        connection.disconnect()
    return result


for line in sys.stdin:
    try:
        print("ok", execute_command(*line.split()), flush=True)
    except ConnectionError as error:
        print("error", str(error).replace("\n", " "), flush=True)

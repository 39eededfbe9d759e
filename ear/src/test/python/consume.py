import os, queue
import stomp

jobs = queue.Queue()

class Jobs(stomp.ConnectionListener):
    def on_message(self, frame):
        jobs.put(frame)

connection = stomp.Connection12([("127.0.0.1", int(os.environ.get("BROKER_PORT", 61616)))],
                                heartbeats=(10000, 10000))
connection.set_listener("", Jobs())
connection.connect("admin", os.environ["WAYBILL_PASSWORD"], wait=True)
connection.subscribe("jms.queue.waybill.labels", id="labels", ack="client-individual")
job = jobs.get(timeout=20)  # Work here, not in the listener, whose thread reads the heart-beats.
print(job.body)
connection.ack(job.headers["ack"])
connection.disconnect()

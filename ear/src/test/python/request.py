import os, queue, uuid
import stomp

replies = queue.Queue()

class Replies(stomp.ConnectionListener):
    def on_message(self, frame):
        replies.put(frame)

connection = stomp.Connection12([("127.0.0.1", int(os.environ.get("BROKER_PORT", 61616)))])
connection.set_listener("", Replies())
connection.connect("admin", os.environ["WAYBILL_PASSWORD"], wait=True)
address = f"replies.{uuid.uuid4()}"
connection.subscribe(address, id="replies")
connection.send("jms.queue.waybill.quotes", "tea",
                headers={"action": "quote", "reply-to": address, "ttl": "20s"})
reply = replies.get(timeout=20)
print(reply.headers["state"], reply.body)
connection.disconnect()

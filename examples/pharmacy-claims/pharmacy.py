"""Sends claims over STOMP, one after the other: pharmacy.py DRUG QUANTITY ID..."""
import os, queue, sys, time, uuid
from xml.etree import ElementTree
import stomp

DEADLINE_SECONDS = 10
replies = queue.Queue()


class ReplyListener(stomp.ConnectionListener):
    def on_message(self, frame):
        replies.put(frame)

    def on_error(self, frame):
        print("rejected", frame.headers["message"], frame.body)


def format_claim_xml(claim_id, drug, quantity):
    claim = ElementTree.Element("claim", id=claim_id)
    ElementTree.SubElement(claim, "drug").text = drug
    ElementTree.SubElement(claim, "quantity").text = quantity
    return ElementTree.tostring(claim)


drug, quantity, *claim_ids = sys.argv[1:]
connection = stomp.Connection12([("127.0.0.1", int(os.environ["BROKER_PORT"]))])
connection.set_listener("", ReplyListener())
connection.connect(os.environ["WAYBILL_USER"], os.environ["WAYBILL_TOKEN"], wait=True)
address = f"replies.{uuid.uuid4()}"
connection.subscribe(address, id="replies")

for claim_id in claim_ids:
    send_time = time.monotonic()
    connection.send("jms.queue.waybill.claims", format_claim_xml(claim_id, drug, quantity), "application/xml", {
        "action": "adjudicate", "correlation-id": claim_id, "reply-to": address,
        "ttl": f"{DEADLINE_SECONDS}s", "late-notice-to": "reversals"})
    # The customer is served at the deadline. The reply may come later, with the claim's final state.
    reply = replies.get(timeout=60)
    if reply.headers["state"] != "succeeded":
        print(reply.headers["state"], claim_id)
    elif reply.headers.get("late") == "true":
        print("late", claim_id)
    else:
        response = ElementTree.fromstring(reply.body)
        print(f"paid {response.get('claim')} {response.get('cents')} cents in {(time.monotonic() - send_time) * 1000:.1f} ms")
connection.disconnect()

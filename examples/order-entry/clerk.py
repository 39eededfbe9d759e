"""A clerk's client on plain HTTP. Type `next` for an order, and `done` to finish it."""
import hashlib, json, os, sys, threading, urllib.request

AUTHORIZATION = "Bearer " + os.environ["WAYBILL_TOKEN"]


def send_request(method, path):
    return urllib.request.urlopen(urllib.request.Request(
        os.environ["WAYBILL_API"] + path, method=method, headers={"Authorization": AUTHORIZATION}))


def post_request(path):
    with send_request("POST", path) as response:
        return json.loads(response.read() or "null")


def print_line(line):
    sys.stdout.write(line + "\n")  # One write, since three threads print.


def receive_broadcasts():
    for line in send_request("GET", "/topics/broadcasts/events"):
        if line.startswith(b"data:"):
            print_line("broadcast " + json.loads(line[5:])["body"]["text"])
        elif b"listening" in line:
            print_line("ready")


def receive_changes(name):
    while True:
        if change := post_request(f"/queues/{name}@changes/take?wait=30s"):
            print_line("changed " + change["body"]["text"])
            post_request(f"/leases/{change['lease']}/complete")


def process_order(order):
    with send_request("GET", f"/jobs/{order['id']}/body") as scan:
        print_line("scan " + hashlib.sha256(scan.read()).hexdigest())
    print_line("holding " + order["correlationId"])
    done = threading.Event()

    def renew_lease():
        while not done.wait(order["leaseMs"] / 3000):
            post_request(f"/leases/{order['lease']}/heartbeat")

    threading.Thread(target=renew_lease, daemon=True).start()
    while input() != "done":
        print_line("type done")
    done.set()
    post_request(f"/leases/{order['lease']}/complete")
    print_line("finished " + order["correlationId"])


threading.Thread(target=receive_broadcasts, daemon=True).start()
threading.Thread(target=receive_changes, args=[sys.argv[1]], daemon=True).start()
for command in sys.stdin:
    if command.strip() != "next":
        print_line("type next")
    elif order := post_request("/queues/orders/take?wait=1m"):
        process_order(order)
    else:
        print_line("no order")

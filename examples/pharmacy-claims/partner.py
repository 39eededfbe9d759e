"""The trading partner: fetches each file over HTTP, and answers every line of it."""
import json, os, urllib.request

AUTHORIZATION = "Bearer " + os.environ["WAYBILL_TOKEN"]
LIMIT_CENTS = 10_000


def send_request(method, path, body=None):
    request = urllib.request.Request(
        os.environ["WAYBILL_API"] + path, body and json.dumps(body).encode(), method=method,
        headers={"Authorization": AUTHORIZATION, "Content-Type": "application/json"})
    with urllib.request.urlopen(request) as response:
        return json.loads(response.read() or "null")


def settle_entry(line, entry):
    print("line", entry["claim"], entry["kind"])
    accepted = entry["cents"] <= LIMIT_CENTS
    note = f"Settled {entry['cents']} cents for {entry['claim']}" if accepted else "Over the limit"
    return {"line": line, "accepted": accepted, "note": note}


while True:
    if job := send_request("POST", "/queues/partner/take?wait=30s"):
        file = send_request("GET", f"/jobs/{job['id']}/body")
        send_request("POST", f"/leases/{job['lease']}/complete", [settle_entry(*line) for line in file.items()])

// Runs the commands of ProtocolClient.java with stompjs, over WebSocket.
import { createInterface } from "node:readline";
import { Client } from "@stomp/stompjs";

const [port, login, passcode] = process.argv.slice(2);

async function executeCommand(command, destination, body) {
  const client = new Client({ brokerURL: `ws://127.0.0.1:${port}`, connectHeaders: { login, passcode } });
  const failure = new Promise((_, reject) => {
    client.onStompError = (frame) => reject(new Error(`${frame.headers.message} ${frame.body}`));
  });
  const awaitCallback = (register) => Promise.race([new Promise(register), failure]);
  const awaitReceipt = (sendFrame) =>
    awaitCallback((resolve) => {
      client.watchForReceipt("1", resolve);
      sendFrame({ receipt: "1" });
    });

  try {
    await awaitCallback((resolve) => {
      client.onConnect = resolve;
      client.activate();
    });
    if (command.startsWith("send")) {
      await awaitReceipt((headers) => client.publish({ destination, body, headers }));
      return "";
    }
    const headers = command === "receive-auto" ? {} : { ack: "client-individual" };
    const message = await awaitCallback((resolve) => client.subscribe(destination, resolve, headers));
    if (command === "receive-acknowledge") {
      await awaitReceipt((headers) => message.ack(headers));
    }
    return message.body;
  } finally {
    if (command !== "receive-hold") {
      await client.deactivate();
    }
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(`ok ${await executeCommand(...line.split(" "))}`);
  } catch (error) {
    console.log(`error ${error.message.replaceAll("\n", " ")}`);
  }
}

<?php
// Submits an order with its scan: php shop.php http|stomp NUMBER SCAN
// The order's number is its idempotency key, so sending it again is always safe.

const TIMEOUT_SECONDS = 2;
const MAX_ATTEMPTS = 20;

function submitOverHttp(string $number, string $scan): ?string
{
    $query = http_build_query(['action' => 'enter', 'correlationId' => $number, 'label' => "Order $number"]);
    $response = @file_get_contents(getenv('WAYBILL_API') . "/queues/orders/jobs?$query", context: stream_context_create([
        'http' => [
            'method' => 'POST',
            'timeout' => TIMEOUT_SECONDS,
            'ignore_errors' => true,
            'content' => $scan,
            'header' => [
                'Authorization: Bearer ' . getenv('WAYBILL_TOKEN'),
                'Content-Type: image/png',
                "Idempotency-Key: $number",
            ],
        ],
    ]));
    if (!$response) {
        return null;
    }
    return 'job ' . (json_decode($response)->id ?? throw new RuntimeException($response));
}

function submitOverStomp(string $number, string $scan): ?string
{
    $broker = @stream_socket_client('tcp://127.0.0.1:' . getenv('BROKER_PORT'), timeout: TIMEOUT_SECONDS);
    if (!$broker) {
        return null;
    }
    stream_set_timeout($broker, TIMEOUT_SECONDS);
    $login = ['accept-version' => '1.2', 'host' => 'waybill', 'login' => getenv('WAYBILL_USER'), 'passcode' => getenv('WAYBILL_TOKEN')];
    $order = [
        'destination' => 'jms.queue.waybill.orders',
        'action' => 'enter',
        'correlation-id' => $number,
        'label' => "Order $number",
        'idempotency-key' => $number,
        'content-type' => 'image/png',
        'content-length' => strlen($scan),
        'receipt' => $number,
    ];
    return exchangeFrames($broker, 'CONNECT', $login) && exchangeFrames($broker, 'SEND', $order, $scan) ? 'with a receipt' : null;
}

/** Sends a STOMP frame, and returns whether the broker responded in time. */
function exchangeFrames($broker, string $command, array $headers, string $body = ''): bool
{
    $lines = array_map(fn($name, $value) => "$name:$value\n", array_keys($headers), $headers);
    fwrite($broker, "$command\n" . implode($lines) . "\n$body\0");
    $response = trim(stream_get_line($broker, 65536, "\0"));
    return str_starts_with($response, 'ERROR') ? throw new RuntimeException($response) : $response !== '';
}

[, $protocol, $number, $file] = $argv;
$submit = ['http' => submitOverHttp(...), 'stomp' => submitOverStomp(...)][$protocol];
for ($attempt = 1; $attempt <= MAX_ATTEMPTS; $attempt++) {
    if ($confirmation = $submit($number, file_get_contents($file))) {
        exit("accepted $confirmation\n");
    }
    echo "timed out\n";
}
exit(1);

# A shop, a card gateway and a warehouse. The helpers are in ../lib.

gateway_port=$((http_port + 5))
server_options+=("-Dgateway.url=http://127.0.0.1:$gateway_port")

order-fulfilment() {
  set_up_shop
  test_fulfilled_order
  test_declined_card
  test_compensation_and_restart
  test_month_end
  stop_process gateway
}

set_up_shop() {
  call_as_admin PUT /queues/fulfilment '{"retryDelay": "100ms"}'
  create_user shipping-clerk '{"fulfilment": ["view", "send"]}'
  start_listener gateway $gateway_port "$python" gateway.py $gateway_port
  deploy_war target/order-fulfilment.war
  call_shop PUT products/lamp -d 'priceCents=2500&availableCount=10'
  import_customers "$(seq -f '%g,1 Main Street' 299)"$'\n300,'
}

# call_shop METHOD PATH [CURL OPTION...]
call_shop() { curl -sS --fail-with-body -X "$1" "$server_url/order-fulfilment/$2" "${@:3}"; }

import_customers() { call_shop PUT customers -H 'Content-Type: text/plain' --data-binary "$1"; }

# create_order ORDER QUANTITY CARD: prints the job's id.
create_order() { call_shop POST "orders/$1" -d "customer=$1&sku=lamp&quantity=$2&card=$3"; }

# signal_shipment JOB JSON: as the warehouse.
signal_shipment() {
  curl -sS --fail-with-body -H "Authorization: Bearer $(cat "$temp_directory/shipping-clerk.token")" \
    -H 'Content-Type: application/json' -d "$2" "$WAYBILL_API/jobs/$1/signals/shipped"
}

get_last_step() { get_json "/jobs/$1/steps" '.steps[-1] | "\(.name) \(.state)"'; }

get_available_count() { call_shop GET products/lamp/available; }

# query_invoices FILTER
query_invoices() { call_shop GET invoices | jq -rc "$1"; }

# list_handlers JOB: the failure handlers that it has sent, oldest first.
list_handlers() { get_json "/jobs/$1/relations" '.sentHandlers | sort_by(.startedAt) | map("\(.action) \(.state)") | join(", ")'; }

test_fulfilled_order() {
  print_step "Order 1 is for two lamps. The gateway charges the card, but responds with a timeout."
  local job
  job=$(create_order 1 2 timeout)
  await_output "the retry passes the charge, and waits for the warehouse" 'shipped waiting' get_last_step "$job"
  assert_output "the card is charged once" 5000 read_output gateway 'charged '
  assert_output "the stock is reserved once" 8 get_available_count

  print_step "The warehouse signals the shipment."
  signal_shipment "$job" '{"trackingNumber": "1Z001"}'
  assert_output "the order succeeds" succeeded get_json "/jobs/$job?wait=1m" .state
  assert_output "it has one invoice" '[[1,5000,"1Z001"]]' query_invoices 'map(.[:3])'
}

test_declined_card() {
  print_step "The card for order 2 is declined."
  local job
  job=$(create_order 2 3 declined)
  assert_output "the order fails, and says why" true get_json "/jobs/$job?wait=1m" '.state == "failed" and (.error | endswith("The card was declined"))'
  await_output "its handlers run" 'refund succeeded, release succeeded' list_handlers "$job"
  assert_output "the stock is released" 8 get_available_count
  assert_output "nothing is refunded" '' read_output gateway 'refunded '
}

test_compensation_and_restart() {
  print_step "Order 3 is charged, and the warehouse signals that it cannot ship it."
  local job
  job=$(create_order 3 4 valid)
  await_output "it waits for the warehouse" 'shipped waiting' get_last_step "$job"
  assert_output "four more lamps are reserved" 4 get_available_count
  signal_shipment "$job" '{"trackingNumber": null}'
  await_output "the handlers run in reverse order" 'refund succeeded, release succeeded' list_handlers "$job"
  assert_output "the card is refunded" 10000 read_output gateway 'refunded '
  assert_output "the stock is released" 8 get_available_count

  print_step "The lamps are found, and an operator restarts the order from its first step."
  call_as_admin POST "/jobs/$job/restart?step=reserve"
  await_output "it waits for a new signal" 'shipped waiting' get_last_step "$job"
  signal_shipment "$job" '{"trackingNumber": "1Z003"}'
  assert_output "the order succeeds" succeeded get_json "/jobs/$job?wait=1m" .state
  assert_output "the card is charged again" $'5000\n10000\n10000' read_output gateway 'charged '
  assert_output "the stock is reserved again" 4 get_available_count
}

test_month_end() {
  print_step "The month ends for 300 customers, of whom one has no address."
  local month job run group closing_job
  month=$(query_invoices '.[0][3]')
  job=$(call_api POST '/queues/month-end/jobs?action=start-month-end' -H 'Content-Type: text/plain' -d "$month" | jq -r .id)
  assert_output "a job sends the statements as a group" succeeded get_json "/jobs/$job?wait=1m" .state
  run=$(call_api GET "/jobs/$job/result")
  group=$(jq -r .jobGroup <<<"$run")
  closing_job=$(jq -r .closingJob <<<"$run")
  await_output "299 succeed and one fails" '[true,299,1]' get_json "/job-groups/$group" '[.finished, .counts.succeeded, .counts.failed]'
  assert_output "the closing job waits" waiting get_json "/jobs/$closing_job" .state

  print_step "An operator adds the address, and retries the group's failures."
  import_customers '300,2 Main Street'
  call_as_admin POST "/job-groups/$group/retry"
  assert_output "the closing job runs" succeeded get_json "/jobs/$closing_job?wait=1m" .state
  assert_output "its totals equal the invoices'" "[300,$(query_invoices "map(select(.[3] == \"$month\")[1]) | add")]" \
    get_json "/jobs/$closing_job/result" '[.statementCount, .totalCents]'
  assert_output "each customer has one statement" 300 call_shop GET statements/count
}

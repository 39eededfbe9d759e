# An ERP, two printers, a mail server and a carrier. The helpers are in ../lib.

mail_port=$((http_port + 3))
carrier_port=$((http_port + 4))

erp-offload() {
  require_commands pdftotext
  "$python" -c 'import aiosmtpd' || fail "Python's aiosmtpd is required; see examples/README.md."
  set_up_erp
  test_order_printing
  test_bulk_move
  test_bulk_retry
  stop_process mail-server
}

set_up_erp() {
  for queue in printer-1 printer-2 mail; do call_as_admin PUT /queues/$queue '{"concurrency": 1}'; done
  call_as_admin PUT /queues/shipping '{"maxAttempts": 2, "retryDelay": "100ms"}'
  call_as_admin PUT /targets/shop-floor '{"type": "mail", "host": "127.0.0.1", "port": '$mail_port', "security": "none",
                                  "from": "erp@example.org", "to": "shop-floor@example.org"}'
  call_as_admin PUT /targets/carrier '{"type": "http", "url": "http://127.0.0.1:'$carrier_port'/shipments"}'
  start_listener mail-server $mail_port "$python" mail-server.py $mail_port "$temp_directory"
  deploy_war target/erp-offload.war
}

# submit_form NAME FIELDS [CURL OPTION...]
submit_form() { curl -sS --fail-with-body "$server_url/erp-offload/forms/$1" -d "$2" "${@:3}"; }

# read_pdf_page PDF PAGE: its first two lines.
read_pdf_page() { pdftotext -f "$2" -l "$2" "$1" - | sed -n 1,2p; }

test_order_printing() {
  print_step "A form submits shop order 7000, of 3,000 pieces, for printing."
  local job
  job=$(submit_form print 'order=7000&pieces=3000')
  assert_output "a worker renders it" succeeded get_json "/jobs/$job?wait=1m" .state
  assert_output "it has reported its progress" '[100,"Piece 3000 of 3000"]' get_json "/jobs/$job" '.progress | [.percent, .status]'
  call_api GET "/jobs/$job/result" -o "$temp_directory/result.pdf"
  assert_output "the result is a PDF with a page for each piece" $'Shop order 7000 on printer-1\nPiece 3000 of 3000' \
    read_pdf_page "$temp_directory/result.pdf" 3000
  await_output "it is mailed" 'shop-floor@example.org about Shop order 7000' read_output mail-server 'mail to '
  assert_output "the attachment is that PDF, byte for byte" '' cmp "$temp_directory/result.pdf" "$temp_directory/shop-order-7000.pdf"
}

test_bulk_move() {
  print_step "printer-1 jams, and its queue is paused. The form submits 15 more orders."
  call_as_admin POST /queues/printer-1/pause
  local order median_millis
  median_millis=$(for order in {7001..7015}; do
    submit_form print "order=$order&pieces=2" -o /dev/null -w '%{time_total}\n'
  done | jq '. * 1000' | compute_median)
  # The margin is for a busy machine.
  assert_output "the form returns immediately (median $median_millis ms)" true evaluate_condition "$median_millis < 250"
  await_output "the orders wait" 15 count_jobs printer-1 waiting

  print_step "An operator moves them to printer-2."
  run_bulk_operation 'kind=move&queue=printer-1&to=printer-2'
  await_output "printer-2 prints all 15" 15 count_jobs printer-2 succeeded
  assert_output "printer-1 is still paused, with none left" '[true,0,1]' get_json /queues/printer-1 '[.paused, .counts.waiting, .counts.succeeded]'
  await_output "each order is mailed once" "$(seq 7000 7015)" list_mailed_orders
  assert_output "the last one names its printer" $'Shop order 7015 on printer-2\nPiece 1 of 2' read_pdf_page "$temp_directory/shop-order-7015.pdf" 1
}

list_mailed_orders() { read_output mail-server 'mail to .* Shop order ' | sort; }

# Previews a bulk operation, and confirms it.
run_bulk_operation() { call_as_admin POST "/bulk/$(call_api POST "/bulk?$1" | jq -r .id)/confirm"; }

test_bulk_retry() {
  print_step "The form ships three orders, and the carrier's API is offline."
  require_free_port $carrier_port
  local order job
  for order in 7001 7002 7003; do job=$(submit_form ship order=$order); done
  await_output "all three calls fail" 3 count_jobs shipping failed
  assert_output "the job says why: $(get_json "/jobs/$job" .error)" true get_json "/jobs/$job" ".error | endswith(\"Could not connect to 127.0.0.1:$carrier_port\")"

  print_step "The API returns, and an operator retries the failures."
  start_listener carrier $carrier_port "$python" carrier.py $carrier_port
  run_bulk_operation 'kind=retry&queue=shipping'
  await_output "all three succeed" 3 count_jobs shipping succeeded
  assert_output "the carrier has booked each once" $'7001\n7002\n7003' list_booked_orders
  assert_output "a job keeps its id, and has the API's response" 'Shipment of 7003 booked' call_api GET "/jobs/$job/result"
  stop_process carrier
}

list_booked_orders() { read_output carrier 'booked ' | sort; }

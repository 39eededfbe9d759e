# A shop, an office and three clerks. The helpers are in ../lib.

order-entry() {
  require_commands php java "$python"
  set_up_office
  test_order_submission
  test_transactional_publish
  test_order_pulling
  test_broadcasts
  test_consumer_crash
  stop_process clerk-2
  stop_process clerk-3
}

set_up_office() {
  call_as_admin PUT /queues/orders '{"pull": true}'
  call_as_admin PUT /topics/broadcasts
  for clerk in clerk-1 clerk-2 clerk-3; do
    call_as_admin PUT "/queues/$clerk@changes" '{"pull": true}'
    create_user $clerk '{"orders": ["consume"], "broadcasts": ["consume"], "'$clerk'@changes": ["consume"]}'
  done
  create_user shop '{"orders": ["send"]}'
  start_java_clerk clerk-1
  start_process clerk-3 exec_as_user clerk-3 "$python" clerk.py clerk-3
  deploy_war office/target/office.war
  await_line clerk-1 ready
  await_line clerk-3 ready
}

start_java_clerk() {
  start_process "$1" exec_as_user "$1" java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
    -cp 'clerk/target/clerk.jar:clerk/target/dependency/*' example.clerk.Clerk "$1"
}

test_order_submission() {
  print_step "A PHP shop submits orders, each with a scanned image."
  run_shop http 1001
  run_shop stomp 1002
  await_output "order 1001 came over HTTP, and order 1002 over STOMP" '["1001","1002"]' list_waiting_orders
  assert_output "the shop may not take orders" 403 get_http_status shop POST /queues/orders/take

  print_step "The response to order 1003 is lost, and the shop sends it again."
  local port=$((http_port + 1))
  start_listener lossy-proxy $port "$python" lossy-proxy.py $port "$WAYBILL_API"
  WAYBILL_API=http://127.0.0.1:$port run_shop http 1003
  stop_process lossy-proxy
  assert_output "the first attempt timed out" "timed out" head -n 1 "$temp_directory/shop.log"
  assert_output "the retry returned the job that the first attempt created" "$(read_output lossy-proxy 'lost job ')" read_output shop 'accepted job '
  await_output "there is one order 1003" '["1001","1002","1003"]' list_waiting_orders
}

run_shop() { (exec_as_user shop php shop.php "$@" scan.png) >"$temp_directory/shop.log" || fail "$(cat "$temp_directory/shop.log")"; }
list_waiting_orders() { get_json '/jobs?queue=orders&state=waiting' '[.jobs[].correlationId] | sort'; }

test_transactional_publish() {
  print_step "The office changes three orders, each in a JPA transaction. clerk-2 is offline."
  assert_output "the change of 1001 commits" 204 change_order 1001 5
  assert_output "the database rejects the change of 1002, after its publish" 500 change_order 1002 -1
  assert_output "the change of 1003 commits" 204 change_order 1003 7
  assert_output "the database has 1001 and 1003" 507 curl -sS "$server_url/office/orders/"{1001,1002,1003}
  await_output "clerk-1 (Java, JMS) is notified of 1001 and 1003, and not of 1002" $'1001\n1003' read_output clerk-1 'changed '
  await_output "so is clerk-3 (Python, HTTP)" $'1001\n1003' read_output clerk-3 'changed '

  print_step "clerk-2 comes online."
  await_output "two changes have waited" 2 count_jobs clerk-2@changes waiting
  assert_output "clerk-3 may not take them" 403 get_http_status clerk-3 POST /queues/clerk-2@changes/take
  start_java_clerk clerk-2
  await_output "clerk-2 catches up" $'1001\n1003' read_output clerk-2 'changed '
  await_line clerk-2 ready
}

change_order() { curl -sS -o /dev/null -w '%{http_code}' -X PUT "$server_url/office/orders/$1" -d "quantity=$2"; }

test_order_pulling() {
  print_step 'All three press "next order".'
  for clerk in clerk-1 clerk-2 clerk-3; do write_input $clerk next; done
  await_output "each has a different one" $'1001\n1002\n1003' list_held_orders
  local scan
  scan=$(php -r 'echo hash_file("sha256", "scan.png");')
  for clerk in clerk-1 clerk-2 clerk-3; do
    assert_output "$clerk has order $(read_output $clerk 'holding '), and its scan byte for byte" "$scan" read_output $clerk 'scan '
  done
}

list_held_orders() { for clerk in clerk-1 clerk-2 clerk-3; do read_output $clerk 'holding '; done | sort; }

test_broadcasts() {
  print_step "Two broadcasts are published."
  local broadcasts=("Stock count at noon" "Shipping closes at five") text
  for text in "${broadcasts[@]}"; do
    call_api POST '/topics/broadcasts/messages?text=true' -H 'Content-Type: text/plain' -d "$text" >/dev/null
  done
  for clerk in clerk-1 clerk-2 clerk-3; do
    await_output "$clerk receives both" "$(printf '%s\n' "${broadcasts[@]}")" read_output $clerk 'broadcast '
  done
}

test_consumer_crash() {
  local abandoned_order held_order
  abandoned_order=$(read_output clerk-1 'holding ')
  held_order=$(read_output clerk-3 'holding ')
  print_step "clerk-1 is killed while it holds order $abandoned_order."
  stop_process clerk-1 KILL
  write_input clerk-2 done
  for key in done next done; do write_input clerk-3 $key; done
  await_output "clerk-3 finishes its own order, and then gets $abandoned_order" "$held_order"$'\n'"$abandoned_order" read_output clerk-3 'finished '
  await_output "all three orders are done" 3 count_jobs orders succeeded
  assert_output "the history shows both attempts at $abandoned_order" 2 get_json "/jobs?correlationId=$abandoned_order" '.jobs[0].attempts | length'
}

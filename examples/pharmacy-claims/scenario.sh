# A pharmacy, a claims system, its warehouse and a trading partner. The helpers are in ../lib.

# The warehouse, for psql and for warehouse-ds.xml.
export PGHOST=127.0.0.1 PGPORT=$((http_port + 2)) PGDATABASE=postgres PGUSER=warehouse
export PGPASSWORD=$(generate_password)
unset PGHOSTADDR PGSERVICE
server_options+=("-Dwarehouse.url=jdbc:postgresql://$PGHOST:$PGPORT/$PGDATABASE" "-Dwarehouse.password=$PGPASSWORD")

pharmacy-claims() {
  "$python" -c 'import stomp' || fail "Python's stomp.py is required; see examples/README.md."
  set_up_claims
  test_round_trips
  test_database_outage
  test_missed_deadline
  test_nightly_batch
}

set_up_claims() {
  create_postgres
  # No key: only Waybill prevents duplicate rows.
  run_sql 'create table entry (claim text, kind text, cents integer)'
  call_as_admin PUT /queues/warehouse@books '{"maxAttempts": 1000, "retryDelay": "200ms", "maxRetryDelay": "1s",
                                      "breakerFailures": 3, "breakerProbe": "1s"}'
  call_as_admin PUT /queues/settlement '{"batchSchedule": "0 2 * * *", "batchZone": "America/Chicago"}'
  call_as_admin PUT /queues/partner '{"pull": true}'
  create_user pharmacy '{"claims": ["send"], "reversals": ["send"]}'
  create_user partner '{"partner": ["consume"]}'
  deploy_war target/pharmacy-claims.war
}

# run_pharmacy DRUG QUANTITY ID...
run_pharmacy() { (exec_as_user pharmacy "$python" pharmacy.py "$@") >"$temp_directory/pharmacy.log" || fail "$(cat "$temp_directory/pharmacy.log")"; }
list_response_times() { read_output pharmacy 'paid .* in ' | tr -d ' ms'; }
count_timely_responses() { list_response_times | jq -s 'map(select(. < 10000)) | length'; }
count_entries() { run_sql "select count(*), count(distinct claim) from entry where kind = 'paid'"; }

test_round_trips() {
  print_step "A pharmacy sends XML claims, and waits for each answer."
  run_pharmacy amoxicillin 300 claim-1
  assert_output "300 tablets are paid with 12,600 cents" 12600 cut -d ' ' -f 3 "$temp_directory/pharmacy.log"
  run_pharmacy amoxicillin 30 claim-{2..20}
  baseline_millis=$(list_response_times | compute_median)
  assert_output "19 more are answered within ten seconds (median $baseline_millis ms)" 19 count_timely_responses
  await_output "the warehouse has 20 rows, for 20 claims" '20|20' count_entries
}

test_database_outage() {
  print_step "The warehouse's database crashes."
  crash_postgres
  run_pharmacy amoxicillin 30 claim-{21..40}
  local outage_millis
  outage_millis=$(list_response_times | compute_median)
  assert_output "20 more are answered within ten seconds" 20 count_timely_responses
  # The margin is for a busy machine.
  assert_output "the answers have not slowed (median $outage_millis ms)" true evaluate_condition "$outage_millis < 3 * $baseline_millis + 100"
  await_output "their copies wait in the subscription" 20 get_json /queues/warehouse@books .lag
  start_postgres
  await_output "the warehouse is back, and catches up by itself" 0 get_json /queues/warehouse@books .lag
  await_output "it has 40 rows, for 40 claims" '40|40' count_entries
}

test_missed_deadline() {
  print_step "claim-41 takes eleven seconds. Meanwhile the queue is paused, so claim-42 cannot start."
  start_process slow-pharmacy exec_as_user pharmacy "$python" pharmacy.py compound 2 claim-41
  wait_until has_output 1 count_jobs claims running || fail "claim-41 did not start within $TIMEOUT_SECONDS s."
  call_as_admin POST /queues/claims/pause
  run_pharmacy amoxicillin 30 claim-42
  assert_output "the sender of claim-42 is told that it expired" claim-42 read_output pharmacy 'expired '
  await_output "it never started" '["expired",0]' get_json '/jobs?queue=claims&correlationId=claim-42' '.jobs[0] | [.state, (.attempts | length)]'
  await_output "the answer to claim-41 is late" claim-41 read_output slow-pharmacy 'late '
  stop_process slow-pharmacy
  call_as_admin POST /queues/claims/resume
  await_output "it is reversed, and the warehouse has nothing of claim-42" $'claim-41|paid|1800\nclaim-41|reversed|-1800' \
    run_sql "select * from entry where claim in ('claim-41', 'claim-42') order by kind"
}

test_nightly_batch() {
  print_step "The batch for the trading partner is due at 02:00. The scenario moves that to now."
  start_process partner exec_as_user partner "$python" partner.py
  call_as_admin PUT /queues/settlement '{"batchSchedule": "* * * * * *"}'
  await_output "the partner gets 41 payments and the reversal" 42 grep -c '^line ' "$temp_directory/partner.log"
  await_output "its rejection is attached to claim-1" 'Failed in its batch: Over the limit' get_json '/jobs?queue=settlement&correlationId=claim-1' '.jobs[0].error'
  await_output "each of the other 41 entries has an answer" 41 \
    get_json '/jobs?queue=settlement&state=succeeded&limit=100' '[.jobs[] | select(.correlationId and .result.size > 0)] | length'
  assert_output "the one for claim-7 is a child of that claim" 'Settled 1260 cents for claim-7' get_settlement claim-7
  assert_output "the partner may not read the claims themselves" 403 get_http_status partner GET /queues/claims/peek
  stop_process partner
}

get_settlement() {
  local claim
  claim=$(get_json "/jobs?queue=claims&correlationId=$1" '.jobs[0].id')
  call_api GET "/jobs/$(get_json "/jobs?queue=settlement&parent=$claim" '.jobs[0].id')/result"
}

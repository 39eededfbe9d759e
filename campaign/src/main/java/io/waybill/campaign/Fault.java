package io.waybill.campaign;

import io.waybill.campaign.environment.TestEnvironment.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** The faults that a trial can inject. */
enum Fault {
  /** kill -9 of the server, or of one node of several. */
  KILL_NODE,
  /** kill -9 of the external broker. */
  KILL_BROKER,
  REDEPLOY_WORKER,
  STOP_POSTGRESQL,
  /**
   * An injected loss, which the checker must detect: the journal is deleted while it contains
   * waiting jobs.
   */
  WIPE_JOURNAL;

  private static final int FAULTS_PER_OUTAGE = 25;

  /**
   * Returns {@code count} faults in random order. Every kind occurs, and the slow outages are rare.
   */
  static List<Fault> createPlan(Topology topology, int count, Random random) {
    List<Fault> quickFaults =
        topology == Topology.CLUSTER
            ? List.of(KILL_NODE, KILL_BROKER, REDEPLOY_WORKER)
            : List.of(KILL_NODE, REDEPLOY_WORKER);
    var plan = new ArrayList<Fault>();
    for (int i = 0; i < count; i++) {
      plan.add(
          i % FAULTS_PER_OUTAGE == quickFaults.size()
              ? STOP_POSTGRESQL
              : quickFaults.get(i % quickFaults.size()));
    }
    Collections.shuffle(plan, random);
    return plan;
  }
}

package io.waybill.broker.send;

import static io.waybill.Job.DEFAULT_PRIORITY;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PagedJobsTest {
  private final PagingBypass.PagedJobs pagedJobs = new PagingBypass.PagedJobs();

  @Test
  void firstKeyIsPaged() {
    assertThat(pagedJobs.precedesAll(DEFAULT_PRIORITY, "large", 0)).isFalse();
  }

  @Test
  void onlyANewKeyOrAHigherPriorityBypassesThePages() {
    pagedJobs.addJob(DEFAULT_PRIORITY, "large", 0);

    assertThat(pagedJobs.precedesAll(DEFAULT_PRIORITY, "large", 0)).isFalse();
    assertThat(pagedJobs.precedesAll(DEFAULT_PRIORITY + 1, "large", 0)).isTrue();
    assertThat(pagedJobs.precedesAll(DEFAULT_PRIORITY, "small", 0)).isTrue();
  }

  @Test
  void onlyAJobThatIsDueEarlierBypassesDelayedJobs() {
    pagedJobs.addJob(DEFAULT_PRIORITY, "", 5000);

    assertThat(pagedJobs.precedesAll(DEFAULT_PRIORITY, "", 0)).isTrue();
    assertThat(pagedJobs.precedesAll(DEFAULT_PRIORITY, "", 4999)).isTrue();
    assertThat(pagedJobs.precedesAll(DEFAULT_PRIORITY, "", 5000)).isFalse();
  }

  @Test
  void keyBeyondTheTrackedOnesDoesNotOvertakeItsOwnJobs() {
    for (int index = 0; index < 2000; index++) {
      pagedJobs.addJob(DEFAULT_PRIORITY, "tenant-" + index, 0);
    }

    assertThat(pagedJobs.precedesAll(DEFAULT_PRIORITY, "tenant-1999", 0)).isFalse();
  }
}

package io.waybill.backlog;

class BacklogOnH2IT extends AbstractBacklogTest {
  @Override
  void configureDatabase() {
    // H2 is the default.
  }
}

package io.waybill.bench.pages;

import io.waybill.bench.client.HttpCaller;
import io.waybill.bench.scenario.BenchAppClient;
import java.io.IOException;
import java.util.stream.Stream;

/** The server's pages, its API and the benchmark's application. Every call must succeed. */
record SiteClient(BenchAppClient app, HttpCaller api, HttpCaller pages) {
  String get(String page) throws IOException {
    return pages.get(page);
  }

  void put(String path, String json) throws IOException {
    api.sendRequest("PUT", path, "application/json", json);
  }

  /** Runs a command of {@code SyntheticHistoryResource}, given as its path segments. */
  String callSyntheticHistory(Object... path) throws IOException {
    return app.runCommand(Stream.concat(Stream.of("synthetic-history"), Stream.of(path)).toArray());
  }

  void executeSql(String statement) throws IOException {
    app.post("synthetic-history/sql", statement);
  }
}

package io.waybill.bench.app;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.SQLException;

/** The table that the transactional workers write. */
@Path("effects")
@ApplicationScoped
public class EffectTable {
  @Inject private XaSqlExecutor sql;

  void createTable(@Observes Startup startup) throws SQLException {
    sql.execute("drop schema if exists bench cascade");
    sql.execute("create schema bench");
    sql.execute("create table bench.effect (id bigserial primary key, body text not null)");
  }

  void insertRow(String body) throws SQLException {
    sql.execute("insert into bench.effect (body) values (?)", body);
    IdleWorker.PROCESSED_COUNT.increment();
  }

  /** The number of its rows. */
  @POST
  @Path("count")
  public String countRows() throws SQLException {
    return Long.toString(sql.countRows("bench.effect"));
  }
}

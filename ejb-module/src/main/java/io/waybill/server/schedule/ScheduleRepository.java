package io.waybill.server.schedule;

import io.waybill.server.persistence.Database;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;

/** Stores schedules with their execution state. */
@ApplicationScoped
class ScheduleRepository {
  @Inject Database database;

  List<Schedule> findSchedules() {
    return database
        .read(session ->
            session.createSelectionQuery("select s from ScheduleRow s", ScheduleRow.class).list())
        .stream()
        .map(ScheduleRow::toSchedule)
        .toList();
  }

  void saveSchedule(Schedule schedule) {
    database.runInTransaction(session -> session.upsert(ScheduleRow.of(schedule)));
  }

  void deleteSchedule(Schedule schedule) {
    database.runInTransaction(session -> session.delete(ScheduleRow.of(schedule)));
  }
}

package io.waybill.campaign.check;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static io.waybill.campaign.check.TrialLogs.COUNTS;
import static io.waybill.campaign.check.TrialLogs.DOUBTS;
import static io.waybill.campaign.check.TrialLogs.EFFECTS;
import static io.waybill.campaign.check.TrialLogs.HISTORY;
import static io.waybill.campaign.check.TrialLogs.QUEUES;
import static io.waybill.campaign.check.TrialLogs.SENT;
import static io.waybill.campaign.check.TrialLogs.WORK;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Injects each kind of violation into the logs of a small trial in which every guarantee held. */
class CheckerTest {
  private final Map<TrialLogs, String> logs =
      new EnumMap<>(
          Map.of(
              QUEUES,
              """
              plain plain AT_LEAST_ONCE 1
              line line AT_LEAST_ONCE 1 orderKeys=1
              once once AT_MOST_ONCE 0
              sales sales EXACTLY_ONCE 0
              keyed keyed AT_MOST_ONCE 0 orderKeys=2
              fair fair AT_LEAST_ONCE 1 fairnessKeys=2
              flow flow EXACTLY_ONCE 0 steps=pay failurePeriod=5
              undo flow EXACTLY_ONCE 0 handlerPeriod=5
              members members AT_LEAST_ONCE 1
              joins members EXACTLY_ONCE 0 join=true
              """,
              SENT,
              """
              plain 0 2 ACCEPTED jms
              plain 2 1 ROLLED_BACK jms
              plain 3 1 REFUSED jms
              plain 4 2 UNKNOWN jms
              line 6 2 ACCEPTED http
              once 8 1 ACCEPTED stomp
              sales 9 1 ACCEPTED facade-transaction
              sales 10 1 UNKNOWN facade-transaction
              sales 11 1 ROLLED_BACK facade-transaction
              keyed 30 4 ACCEPTED facade
              fair 40 3 ACCEPTED facade
              flow 50 2 ACCEPTED facade
              flow 55 1 UNKNOWN facade
              members 60 2 UNKNOWN facade
              """,
              WORK,
              """
              start plain 0
              start plain 1
              end plain 1
              start once 8
              start keyed 30
              start fair 40
              crash 1
              back
              start plain 0
              end plain 0
              start line 6
              end line 6
              start line 7
              end line 7
              due plain 0 1000 1000
              start keyed 32
              start keyed 31
              end keyed 32
              end keyed 31
              start keyed 33
              end keyed 33
              start fair 40
              start fair 41
              end fair 40
              start fair 42
              end fair 41
              end fair 42
              start members 60
              start members 61
              end members 61
              end members 60
              join joins 60
              """,
              EFFECTS,
              """
              sales 9
              sender 9
              sales 10
              sender 10
              flow:pay 50
              undo 50
              flow:pay 51
              flow 51
              joins 60
              """,
              HISTORY,
              """
              plain 0 succeeded
              plain 1 succeeded
              line 6 succeeded
              line 7 succeeded
              once 8 interrupted
              sales 9 succeeded
              sales 10 succeeded
              keyed 30 interrupted
              keyed 31 succeeded
              keyed 32 succeeded
              keyed 33 succeeded
              fair 40 succeeded
              fair 41 succeeded
              fair 42 succeeded
              flow 50 failed
              flow 51 succeeded
              undo 50 succeeded
              members 60 succeeded
              members 61 succeeded
              joins 60 succeeded
              """,
              COUNTS,
              "line succeeded 2\n",
              DOUBTS,
              ""));

  @TempDir Path directory;

  @Test
  void validLogsPass() throws IOException {
    assertThat(findViolations()).isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          an accepted job is lost           | SENT    |                  | plain 20 1 ACCEPTED jms | LOST
          a job never ends                  | WORK    | end plain 1      |                         | LOST
          an effect is missing              | EFFECTS | sales 9          |                         | LOST
          an interrupted job stays running  | HISTORY | once 8 interrupted | once 8 running        | LOST
          a rolled-back job runs            | WORK    |                  | start plain 2           | UNEXPECTED
          a rejected job is recorded        | HISTORY |                  | plain 3 waiting         | UNEXPECTED
          a job that nobody sent has effect | EFFECTS |                  | sales 99                | UNEXPECTED
          a rolled-back sender leaves a row | EFFECTS |                  | sender 11               | UNEXPECTED
          half of a batch arrives           | WORK    |                  | start plain 4           | PARTIAL_SEND
          a send commits without its row    | EFFECTS | sender 10        |                         | PARTIAL_SEND
          an effect commits twice           | EFFECTS |                  | sales 9                 | DUPLICATED
          a job repeats with no crash       | WORK    |                  | start line 7            | REPEATED
          a crash repeats too many          | WORK    |                  | start plain 1           | REPEATED
          a never-repeat job repeats        | WORK    |                  | start once 8            | REPEATED
          a job runs out of order           | WORK    | end line 6       | end line 6              | OUT_OF_ORDER
          a row is missing                  | HISTORY | plain 1 succeeded |                        | HISTORY_MISMATCH
          a row is duplicated               | HISTORY |                  | plain 1 succeeded       | HISTORY_MISMATCH
          a done job still waits            | HISTORY | plain 1 succeeded | plain 1 waiting        | HISTORY_MISMATCH
          a count is off                    | COUNTS  |                  | plain succeeded 3       | HISTORY_MISMATCH
          a transaction stays in doubt      | DOUBTS  |                  | prepared 1              | IN_DOUBT
          a job overtakes one of its key    | WORK    | end keyed 31     | end keyed 31            | OUT_OF_ORDER
          a job overtakes a running one     | HISTORY | keyed 30 interrupted | keyed 30 running        | OUT_OF_ORDER
          a job starts before it is due     | WORK    |                  | due plain 1 1000 999    | EARLY_START
          two jobs of a fairness key overlap | WORK    | end fair 40      | end fair 40             | KEY_LIMIT_EXCEEDED
          a step row is missing             | EFFECTS | flow:pay 51      |                         | LOST
          a step row is duplicated          | EFFECTS |                  | flow:pay 50             | DUPLICATED
          a step runs for no workflow       | EFFECTS |                  | flow:pay 99             | UNEXPECTED
          a failed workflow commits         | EFFECTS |                  | flow 50                 | UNEXPECTED
          a workflow does not fail          | HISTORY | flow 50 failed   | flow 50 waiting         | HISTORY_MISMATCH
          a handler is missing              | EFFECTS | undo 50          |                         | LOST
          a handler runs twice              | EFFECTS |                  | undo 50                 | DUPLICATED
          a handler runs after a success    | EFFECTS |                  | undo 51                 | UNEXPECTED
          a join starts early               | WORK    | end members 61   | end members 61          | EARLY_JOIN
          a join is missing                 | EFFECTS | joins 60         |                         | LOST
          a join runs twice                 | EFFECTS |                  | joins 60                | DUPLICATED
          """)
  void injectedViolationIsDetected(
      String name, TrialLogs file, String removed, String added, Violation violation)
      throws IOException {
    String text = logs.get(file);
    logs.put(
        file,
        (removed == null ? text : text.replace(removed + "\n", ""))
            + (added == null ? "" : added + "\n"));

    assertThat(findViolations()).contains(violation);
  }

  @Test
  void checkerUsesNothingButTheJdk() {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("java..", "org.jspecify..", Checker.class.getPackageName())
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackagesOf(Checker.class));
  }

  private Set<Violation> findViolations() throws IOException {
    for (var file : logs.entrySet()) {
      Files.writeString(file.getKey().resolveIn(directory), file.getValue());
    }
    return Checker.check(directory).getViolations();
  }
}

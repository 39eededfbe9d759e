package io.waybill.server.action;

import io.waybill.security.authentication.CryptoFunctions;
import io.waybill.security.authentication.PrivateFiles;
import io.waybill.server.persistence.Database;
import io.waybill.server.settings.SettingsMap;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The targets' rows. One that has a secret or a URL is stored encrypted. */
@ApplicationScoped
class TargetStore {
  private static final String DELETE_BY_NAME =
      "delete from TargetRow t where lower(t.name) = lower(:name)";

  @Inject Database database;

  private SecretCipher cipher;

  @PostConstruct
  void loadKeys() {
    // Nodes that share a database also share the node password, but share no file.
    cipher =
        new SecretCipher(
            Stream.of(
                    System.getenv("WAYBILL_SECRET_KEY"),
                    System.getenv("WAYBILL_NODE_PASSWORD"),
                    readOrCreateKeyFile(),
                    System.getenv("WAYBILL_FORMER_SECRET_KEY"))
                .filter(key -> key != null && !key.isBlank())
                .map(String::strip)
                .toList());
  }

  private static String readOrCreateKeyFile() {
    Path file = Path.of(System.getProperty("jboss.server.data.dir"), "waybill-secret-key");
    try {
      if (!Files.exists(file)) {
        PrivateFiles.writeAtomically(
            file, CryptoFunctions.generateRandomHex(32).getBytes(StandardCharsets.UTF_8));
      }
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The settings by target name; empty for a row that no key decrypts. */
  Map<String, Optional<SettingsMap>> loadAll() {
    var targets = new LinkedHashMap<String, Optional<SettingsMap>>();
    readRows().forEach(row -> targets.put(row.name, decryptSettings(row)));
    return targets;
  }

  /** Rewrites each row that has an older format version or is encrypted with a former key. */
  void reencryptSecrets() {
    for (TargetRow row : readRows()) {
      if (row.formatVersion < TargetMigration.CURRENT_VERSION
          || cipher.needsKeyRotation(row.name, row.settings)) {
        decryptSettings(row).ifPresent(settingsMap -> reencryptRow(row, settingsMap));
      }
    }
  }

  // Does nothing if another node has saved the target since the row was read.
  private void reencryptRow(TargetRow row, SettingsMap settingsMap) {
    database.runInTransaction(session ->
        session
            .createMutationQuery(
                "update TargetRow t set t.settings = :encoded, t.formatVersion = :version"
                    + " where t.name = :name and t.settings = :old")
            .setParameter("encoded", encodeSettings(row.name, settingsMap))
            .setParameter("version", TargetMigration.CURRENT_VERSION)
            .setParameter("name", row.name)
            .setParameter("old", row.settings)
            .executeUpdate());
  }

  void saveTarget(String name, SettingsMap settingsMap) {
    var row = new TargetRow();
    row.name = name;
    row.settings = encodeSettings(name, settingsMap);
    database.runInTransaction(session -> {
      // An unreadable row may have this name in another letter case.
      session.createMutationQuery(DELETE_BY_NAME).setParameter("name", name).executeUpdate();
      session.insert(row);
    });
  }

  void deleteTarget(String name) {
    database.runInTransaction(session ->
        session.createMutationQuery(DELETE_BY_NAME).setParameter("name", name).executeUpdate());
  }

  private Iterable<TargetRow> readRows() {
    return database.read(session ->
        session.createSelectionQuery("select t from TargetRow t", TargetRow.class).list());
  }

  private Optional<SettingsMap> decryptSettings(TargetRow row) {
    return cipher
        .decrypt(row.name, row.settings)
        .map(json -> TargetMigration.migrateSettings(row.formatVersion, SettingsMap.ofJson(json)));
  }

  private String encodeSettings(String name, SettingsMap settingsMap) {
    return hasSecret(settingsMap)
        ? cipher.encrypt(name, settingsMap.toJson())
        : settingsMap.toJson();
  }

  private static boolean hasSecret(SettingsMap settingsMap) {
    return settingsMap.values().containsKey(HttpTarget.URL)
        || settingsMap.values().keySet().stream().anyMatch(TargetType::isSecret);
  }
}

package io.waybill.campaign.app;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * The application's own XA database. Its table has no key, so a duplicated effect shows as two
 * rows.
 */
@ApplicationScoped
public class EffectTable {
  @Resource(lookup = "java:jboss/datasources/EffectsDS")
  private DataSource database;

  void insertEffect(String author, int number) throws SQLException {
    try (Connection connection = database.getConnection();
        var insert = connection.prepareStatement("insert into effect values (?, ?)")) {
      insert.setString(1, author);
      insert.setInt(2, number);
      insert.executeUpdate();
    }
  }
}

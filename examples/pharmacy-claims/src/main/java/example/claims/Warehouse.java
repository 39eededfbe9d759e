package example.claims;

import io.waybill.Action;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.annotation.Resource;
import jakarta.ejb.MessageDriven;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jboss.ejb3.annotation.ResourceAdapter;

/**
 * Copies the accounting entries. The insert and the job's completion share an XA transaction, so no
 * row is duplicated.
 */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class Warehouse implements Worker {
  @Resource(lookup = "java:jboss/datasources/WarehouseDS")
  DataSource warehouse;

  @Action(queue = "warehouse@books")
  public void copy(Entry entry) throws SQLException {
    try (var connection = warehouse.getConnection();
        var insert = connection.prepareStatement("insert into entry values (?, ?, ?)")) {
      insert.setString(1, entry.claim());
      insert.setString(2, entry.kind());
      insert.setInt(3, entry.cents());
      insert.executeUpdate();
    }
  }
}

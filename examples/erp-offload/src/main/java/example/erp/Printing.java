package example.erp;

import io.waybill.Action;
import io.waybill.Attempt;
import io.waybill.Body;
import io.waybill.Job;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.io.OutputStream;
import org.jboss.ejb3.annotation.ResourceAdapter;
import org.openpdf.text.Document;
import org.openpdf.text.Image;
import org.openpdf.text.PageSize;
import org.openpdf.text.Paragraph;
import org.openpdf.text.pdf.Barcode128;
import org.openpdf.text.pdf.PdfWriter;

/** Renders a shop order for any printer. Its result and its mail are committed together. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class Printing implements Worker {
  @Inject Waybill waybill;

  @Action(name = "print-shop-order", queue = "printer-*")
  public Body print(ShopOrder order, Attempt attempt) {
    Body pdf =
        Body.collect(Body.Kind.BYTES, "application/pdf", out -> renderPdf(order, attempt, out));
    waybill.send(
        Job.of("mail", "mail", pdf)
            .withProperty("target", "shop-floor")
            .withProperty("subject", "Shop order " + order.number())
            .withProperty("filename", "shop-order-" + order.number() + ".pdf"));
    return pdf;
  }

  private static void renderPdf(ShopOrder order, Attempt attempt, OutputStream out) {
    try (var document = new Document(PageSize.A6)) {
      PdfWriter writer = PdfWriter.getInstance(document, out);
      writer.setCloseStream(false);
      document.open();
      for (int piece = 1; piece <= order.pieces(); piece++) {
        String tag = "Piece " + piece + " of " + order.pieces();
        document.add(new Paragraph("Shop order " + order.number() + " on " + attempt.queue()));
        document.add(new Paragraph(tag));
        document.add(createBarcode(writer, order.number() + "-" + piece));
        document.newPage();
        attempt.progress(100 * piece / order.pieces(), tag);
      }
    }
  }

  private static Image createBarcode(PdfWriter writer, String code) {
    var barcode = new Barcode128();
    barcode.setCode(code);
    return barcode.createImageWithBarcode(writer.getDirectContent(), null, null);
  }
}

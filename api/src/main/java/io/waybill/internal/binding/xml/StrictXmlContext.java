package io.waybill.internal.binding.xml;

import io.waybill.internal.binding.BindingRules;
import io.waybill.internal.binding.ScalarParser.InvalidValue;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Marshaller;
import jakarta.xml.bind.Unmarshaller;
import java.io.StringWriter;
import java.util.Objects;
import javax.xml.transform.sax.SAXSource;
import org.xml.sax.InputSource;
import org.xml.sax.XMLReader;

/** The JAXB context of one root class, which binds exactly or throws. Thread-safe. */
public final class StrictXmlContext {
  private final XmlModel model;
  private final XmlWriteCheck writeCheck;

  /** Analyzes the class, which is slow. */
  public StrictXmlContext(Class<?> root) throws JAXBException {
    model = new XmlModel(root);
    writeCheck = new XmlWriteCheck(model);
  }

  /** The document's value. An exception's message names the field and its text. */
  public Object readDocument(XMLReader parser, InputSource document) throws JAXBException {
    var filter = new StrictXmlFilter(parser, model);
    Unmarshaller unmarshaller = model.context.createUnmarshaller();
    // An unknown element is the only event that has no exception.
    unmarshaller.setEventHandler(event -> event.getLinkedException() == null);
    try {
      return unmarshaller.unmarshal(new SAXSource(filter, document));
    } catch (InvalidValue e) {
      throw new JAXBException(filter.describeField() + e.getMessage(), e);
    } catch (JAXBException e) {
      String text = filter.getCurrentText();
      throw new JAXBException(
          filter.describeField()
              + (text.isEmpty() ? "" : BindingRules.quoteValue(text) + " is not valid: ")
              + Objects.requireNonNullElse(e.getMessage(), String.valueOf(e.getCause())),
          e);
    }
  }

  /** The value as a document. Throws if {@link #readDocument} would not restore it. */
  public String writeDocument(Object value) throws JAXBException {
    var output = new StringWriter();
    Marshaller marshaller = model.context.createMarshaller();
    marshaller.setListener(writeCheck);
    try {
      marshaller.marshal(value, output);
    } catch (InvalidValue e) {
      throw new JAXBException(e.getMessage(), e);
    }
    String document = output.toString();
    int index = 0;
    while (index < document.length()) {
      int codePoint = document.codePointAt(index);
      if (!isXmlCharacter(codePoint)) {
        throw new JAXBException("XML cannot hold the character U+%04X".formatted(codePoint));
      }
      index += Character.charCount(codePoint);
    }
    // JAXB does not escape tabs, and a parser turns those in an attribute into spaces.
    return document.replace("\t", "&#9;");
  }

  // The production Char of XML 1.0.
  private static boolean isXmlCharacter(int codePoint) {
    return (codePoint >= ' ' && codePoint < 0xD800)
        || (codePoint >= 0xE000 && codePoint != 0xFFFE && codePoint != 0xFFFF)
        || codePoint == '\t'
        || codePoint == '\n'
        || codePoint == '\r';
  }
}

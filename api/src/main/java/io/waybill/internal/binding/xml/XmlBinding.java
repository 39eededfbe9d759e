package io.waybill.internal.binding.xml;

import io.waybill.WaybillException;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.util.Objects;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** Binds XML with Jakarta XML Binding. */
public final class XmlBinding {
  private static final int MAX_ELEMENT_DEPTH = 200;

  private XmlBinding() {}

  /** Whether the class names a root element. */
  public static boolean isRootElement(Class<?> type) {
    return type.isAnnotationPresent(XmlRootElement.class);
  }

  public static String marshal(Object value) {
    try {
      return ContextCache.INSTANCE.get(value.getClass()).writeDocument(value);
    } catch (JAXBException e) {
      throw WaybillException.invalid(
          "%s cannot be written as XML: %s", value.getClass(), getErrorMessage(e));
    }
  }

  public static Object unmarshal(InputSource document, Class<?> type) {
    try {
      Object value = ContextCache.INSTANCE.get(type).readDocument(createParser(), document);
      if (!type.isInstance(value)) {
        throw new JAXBException("its root element maps to " + value.getClass().getTypeName());
      }
      return value;
    } catch (JAXBException e) {
      throw WaybillException.invalid(
          "The body cannot be read as %s: %s", type.getTypeName(), getErrorMessage(e));
    }
  }

  private static XMLReader createParser() throws JAXBException {
    try {
      XMLReader parser = SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
      // With no DOCTYPE, a document can neither read a file nor expand itself. On the factory, this
      // call would create a second parser to test the feature.
      parser.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      parser.setProperty("jdk.xml.maxElementDepth", MAX_ELEMENT_DEPTH);
      return parser;
    } catch (ParserConfigurationException | SAXException e) {
      throw new JAXBException(e);
    }
  }

  private static String getErrorMessage(JAXBException e) {
    return Objects.requireNonNullElse(e.getMessage(), String.valueOf(e.getCause()));
  }

  private static final class ContextCache extends ClassValue<StrictXmlContext> {
    static final ContextCache INSTANCE = new ContextCache();

    @Override
    protected StrictXmlContext computeValue(Class<?> type) {
      try {
        return new StrictXmlContext(type);
      } catch (JAXBException e) {
        throw WaybillException.invalid("%s cannot be bound to XML: %s", type, e);
      }
    }
  }
}

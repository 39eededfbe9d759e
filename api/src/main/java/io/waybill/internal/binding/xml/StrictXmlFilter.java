package io.waybill.internal.binding.xml;

import static javax.xml.XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;
import static javax.xml.XMLConstants.XML_NS_URI;

import io.waybill.internal.binding.BindingRules;
import io.waybill.internal.binding.ScalarParser.InvalidValue;
import io.waybill.internal.binding.xml.ElementType.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/** Passes JAXB only content that it binds exactly. Throws {@link InvalidValue} for the rest. */
final class StrictXmlFilter extends XMLFilterImpl {
  private static final class OpenElement {
    final Field field;
    final ElementType type;
    final Set<QName> boundElements = new HashSet<>();
    final AttributesImpl attributes = new AttributesImpl();
    boolean nil;
    boolean anyKnown;
    @Nullable String unknownName;

    OpenElement(Field field, ElementType type) {
      this.field = field;
      this.type = type;
    }
  }

  private final XmlModel model;
  private final Deque<OpenElement> path = new ArrayDeque<>();
  private final StringBuilder text = new StringBuilder();
  private String attributeName = "";
  private int unknownDepth;

  StrictXmlFilter(XMLReader parser, XmlModel model) {
    super(parser);
    this.model = model;
    path.add(
        new OpenElement(
            new Field(new QName(""), model.document, false, false, false), model.document));
  }

  /** The field that is being read, as a prefix for an error message. */
  String describeField() {
    String field =
        Stream.concat(
                path.stream().skip(2).map(element -> element.field.name().getLocalPart()),
                attributeName.isEmpty() ? Stream.empty() : Stream.of(attributeName))
            .collect(Collectors.joining("."));
    return field.isEmpty() ? "" : "field " + field + ": ";
  }

  /** The text that is being read; empty outside an element that holds a value. */
  String getCurrentText() {
    return text.toString();
  }

  @Override
  public void startElement(
      String uri, String localName, String qualifiedName, Attributes attributes)
      throws SAXException {
    OpenElement parent = path.getLast();
    if (parent.type.canonicalizer != null) {
      throw new InvalidValue("found the element <" + qualifiedName + ">, expected text");
    }
    Field field =
        unknownDepth > 0 ? null : parent.type.elements.findField(new QName(uri, localName));
    if (field == null) {
      unknownDepth++;
      parent.unknownName = parent.unknownName == null ? qualifiedName : parent.unknownName;
      super.startElement(uri, localName, qualifiedName, attributes);
      return;
    }
    var element = new OpenElement(field, findActualType(field, attributes));
    path.addLast(element);
    parent.anyKnown = true;
    if (!field.repeated() && !parent.boundElements.add(field.name())) {
      throw new InvalidValue("<" + qualifiedName + "> occurs twice, and the field holds one value");
    }
    copyAttributes(attributes, element);
    if (element.nil && !field.nullable()) {
      throw new InvalidValue("xsi:nil is not valid for a primitive type");
    } else if (!element.nil && element.type.readError != null) {
      throw new InvalidValue(element.type.readError);
    } else if (element.type.canonicalizer == null) {
      forwardStart(element);
    }
  }

  private ElementType findActualType(Field field, Attributes attributes) {
    String name = attributes.getValue(W3C_XML_SCHEMA_INSTANCE_NS_URI, "type");
    return name == null
        ? field.type()
        : model.namedTypes.getOrDefault(
            name.substring(name.indexOf(':') + 1).strip(), field.type());
  }

  private void copyAttributes(Attributes attributes, OpenElement element) {
    for (int i = 0; i < attributes.getLength(); i++) {
      var name = new QName(attributes.getURI(i), attributes.getLocalName(i));
      String value = attributes.getValue(i);
      Field field = element.type.attributes.findField(name);
      QName bound = field == null ? name : field.name();
      boolean isShadowed =
          !bound.equals(name)
              && attributes.getIndex(name.getNamespaceURI(), bound.getLocalPart()) >= 0;
      if (field == null || isShadowed) {
        recordUnknownAttribute(element, name, value);
        bound = name;
      } else {
        element.anyKnown = true;
        attributeName = bound.getLocalPart();
        if (field.type().readError != null) {
          throw new InvalidValue(field.type().readError);
        }
        value = canonicalizeText(field, field.type(), value);
        attributeName = "";
      }
      if (value != null) {
        element.attributes.addAttribute(
            bound.getNamespaceURI(), bound.getLocalPart(), attributes.getQName(i), "CDATA", value);
      }
    }
  }

  private static void recordUnknownAttribute(OpenElement element, QName name, String value) {
    if (name.getNamespaceURI().equals(W3C_XML_SCHEMA_INSTANCE_NS_URI)) {
      element.nil |= name.getLocalPart().equals("nil") && value.strip().matches("true|1");
    } else if (!name.getNamespaceURI().equals(XML_NS_URI)) {
      element.unknownName = name.getLocalPart();
    }
  }

  /** Null if the text is empty and the field is therefore absent. */
  private static @Nullable String canonicalizeText(Field field, ElementType type, String value) {
    if (type.canonicalizer == null || (value.isEmpty() && field.hasDefault())) {
      return value;
    }
    boolean isAbsent =
        type.requiresText
            && field.nullable()
            && !field.repeated()
            && type.attributes.byName.isEmpty()
            && value.isBlank();
    return isAbsent ? null : type.canonicalizer.apply(value);
  }

  @Override
  public void characters(char[] characters, int start, int length) throws SAXException {
    ElementType type = path.getLast().type;
    if (type.canonicalizer != null) {
      text.append(characters, start, length);
    } else if (unknownDepth > 0 || type.open) {
      super.characters(characters, start, length);
    } else {
      String unexpected = new String(characters, start, length).strip();
      if (!unexpected.isEmpty()) {
        throw new InvalidValue(
            "found the text " + BindingRules.quoteValue(unexpected) + ", expected elements");
      }
    }
  }

  @Override
  public void endElement(String uri, String localName, String qualifiedName) throws SAXException {
    if (unknownDepth > 0) {
      unknownDepth--;
      super.endElement(uri, localName, qualifiedName);
      return;
    }
    OpenElement element = path.getLast();
    if (element.type.canonicalizer == null) {
      requireKnownField(element);
      forwardEnd(element);
    } else {
      String value =
          element.nil ? "" : canonicalizeText(element.field, element.type, text.toString());
      if (value != null) {
        forwardStart(element);
        super.characters(value.toCharArray(), 0, value.length());
        forwardEnd(element);
      }
      text.setLength(0);
    }
    path.removeLast();
  }

  private static void requireKnownField(OpenElement element) {
    if (element.anyKnown || element.unknownName == null || element.type.open) {
      return;
    }
    var expected =
        Stream.of(element.type.elements, element.type.attributes)
            .flatMap(fields -> fields.byName.keySet().stream())
            .map(QName::toString)
            .toList();
    if (!expected.isEmpty()) {
      throw new InvalidValue(BindingRules.describeUnknownFields(element.unknownName, expected));
    }
  }

  private void forwardStart(OpenElement element) throws SAXException {
    QName name = element.field.name();
    super.startElement(
        name.getNamespaceURI(), name.getLocalPart(), name.getLocalPart(), element.attributes);
  }

  private void forwardEnd(OpenElement element) throws SAXException {
    QName name = element.field.name();
    super.endElement(name.getNamespaceURI(), name.getLocalPart(), name.getLocalPart());
  }
}

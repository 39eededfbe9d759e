package io.waybill.internal.binding.xml;

import io.waybill.internal.binding.BindingRules;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** What an element of one Java type may contain. Immutable once its {@link XmlModel} is built. */
final class ElementType {
  /**
   * A child element or an attribute.
   *
   * @param nullable whether the Java property can be null
   */
  record Field(
      QName name, ElementType type, boolean repeated, boolean nullable, boolean hasDefault) {}

  /** Fields by name. */
  static final class Fields {
    final Map<QName, Field> byName = new LinkedHashMap<>();
    private Map<QName, Field> byNormalizedName = Map.of();

    void addField(Field field) {
      byName.put(field.name(), field);
      byNormalizedName =
          BindingRules.indexUniquely(byName.values(), other -> normalizeName(other.name()));
    }

    @Nullable Field findField(QName name) {
      Field field = byName.get(name);
      return field == null ? byNormalizedName.get(normalizeName(name)) : field;
    }

    private static QName normalizeName(QName name) {
      return new QName(name.getNamespaceURI(), BindingRules.normalizeName(name.getLocalPart()));
    }
  }

  final Fields elements = new Fields();
  final Fields attributes = new Fields();

  /** Turns the text into a form that JAXB reads exactly, or throws. Null if there is no text. */
  @Nullable UnaryOperator<String> canonicalizer;

  /** Whether empty text denotes no value of the type. */
  boolean requiresText;

  /** Whether any other content is bound too: wildcards, mixed content and {@code Object}. */
  boolean open;

  /** Why JAXB cannot read this type; null if it can. */
  @Nullable String readError;
}

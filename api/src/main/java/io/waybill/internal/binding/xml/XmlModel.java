package io.waybill.internal.binding.xml;

import io.waybill.internal.binding.BindingRules;
import io.waybill.internal.binding.xml.ElementType.Field;
import jakarta.xml.bind.JAXBException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import javax.xml.namespace.QName;
import org.glassfish.jaxb.core.v2.model.core.ID;
import org.glassfish.jaxb.runtime.api.JAXBRIContext;
import org.glassfish.jaxb.runtime.v2.ContextFactory;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeAttributePropertyInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeClassInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeElement;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeElementInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeElementPropertyInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeLeafInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeMapPropertyInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimePropertyInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeReferencePropertyInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeTypeInfo;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeTypeRef;
import org.glassfish.jaxb.runtime.v2.model.runtime.RuntimeValuePropertyInfo;

/**
 * The Java type of each element and attribute. It is read from the JAXB implementation's own model,
 * so every mapping annotation has the meaning that it has in JAXB.
 */
final class XmlModel {
  final JAXBRIContext context;

  /** The document node, whose children are the known root elements. */
  final ElementType document = new ElementType();

  /** By the local name that {@code xsi:type} uses. */
  final Map<String, ElementType> namedTypes = new HashMap<>();

  private final IdentityHashMap<RuntimeTypeInfo, ElementType> types = new IdentityHashMap<>();

  XmlModel(Class<?> root) throws JAXBException {
    context = (JAXBRIContext) ContextFactory.createContext(new Class<?>[] {root}, Map.of());
    document.open = true; // JAXB reports an unknown root element.
    for (RuntimeClassInfo bean : context.getRuntimeTypeInfoSet().beans().values()) {
      ElementType type = getType(bean);
      if (bean.getTypeName() != null) {
        namedTypes.put(bean.getTypeName().getLocalPart(), type);
      }
      if (bean.isElement()) {
        document.elements.addField(new Field(bean.getElementName(), type, false, false, false));
      }
    }
  }

  private ElementType getType(RuntimeTypeInfo info) {
    ElementType type = types.get(info);
    if (type != null) {
      return type;
    }
    type = new ElementType();
    types.put(info, type); // First, because a type may contain itself.
    switch (info) {
      case RuntimeClassInfo bean -> addProperties(type, bean);
      case RuntimeLeafInfo leaf -> {
        type.canonicalizer = XmlScalars.createCanonicalizer(leaf);
        type.requiresText = XmlScalars.requiresText(leaf);
      }
      default -> type.open = true;
    }
    return type;
  }

  private void addProperties(ElementType type, RuntimeClassInfo bean) {
    if (BindingRules.isJdkClass(bean.getClazz())) {
      type.readError = XmlWriteCheck.describeMissingAdapter(bean.getClazz());
      return;
    }
    if (bean.getBaseClass() != null) {
      addProperties(type, bean.getBaseClass());
    }
    type.open |= bean.hasAttributeWildcard();
    for (RuntimePropertyInfo property : bean.getProperties()) {
      switch (property) {
        case RuntimeAttributePropertyInfo attribute -> {
          ElementType value =
              getValueType(property, attribute.getTarget(), property.isCollection());
          type.attributes.addField(
              new Field(attribute.getXmlName(), value, false, isNullable(property), false));
        }
        case RuntimeValuePropertyInfo text -> {
          ElementType value = getValueType(property, text.getTarget(), property.isCollection());
          type.canonicalizer = value.canonicalizer;
          type.requiresText = value.requiresText;
        }
        case RuntimeElementPropertyInfo element -> addElements(type, element);
        case RuntimeReferencePropertyInfo reference -> addReferences(type, reference);
        case RuntimeMapPropertyInfo map -> addMap(type, map);
        default -> type.open = true;
      }
    }
  }

  private void addElements(ElementType owner, RuntimeElementPropertyInfo property) {
    ElementType parent =
        property.getXmlName() == null ? owner : addWrapper(owner, property.getXmlName(), false);
    for (RuntimeTypeRef element : property.getTypes()) {
      parent.elements.addField(
          new Field(
              element.getTagName(),
              getValueType(property, element.getTarget(), property.isValueList()),
              property.isCollection() && !property.isValueList(),
              isNullable(property),
              element.getDefaultValue() != null));
    }
  }

  private void addReferences(ElementType owner, RuntimeReferencePropertyInfo property) {
    ElementType parent =
        property.getXmlName() == null ? owner : addWrapper(owner, property.getXmlName(), false);
    parent.open |= property.isMixed() || property.getWildcard() != null;
    for (RuntimeElement element : property.getElements()) {
      ElementType type = getType(element);
      boolean hasDefault = false;
      if (element instanceof RuntimeElementInfo declared) {
        RuntimeElementPropertyInfo content = declared.getProperty();
        type = getValueType(content, declared.getContentType(), content.isValueList());
        hasDefault = content.getTypes().getFirst().getDefaultValue() != null;
      }
      parent.elements.addField(
          new Field(element.getElementName(), type, property.isCollection(), true, hasDefault));
    }
  }

  private void addMap(ElementType owner, RuntimeMapPropertyInfo map) {
    ElementType entry =
        addWrapper(addWrapper(owner, map.getXmlName(), false), new QName("entry"), true);
    entry.elements.addField(
        new Field(new QName("key"), getType(map.getKeyType()), false, true, false));
    entry.elements.addField(
        new Field(new QName("value"), getType(map.getValueType()), false, true, false));
  }

  private static ElementType addWrapper(ElementType owner, QName name, boolean repeated) {
    var wrapper = new ElementType();
    owner.elements.addField(new Field(name, wrapper, repeated, true, false));
    return wrapper;
  }

  private ElementType getValueType(
      RuntimePropertyInfo property, RuntimeTypeInfo target, boolean isList) {
    QName schemaType = property.getSchemaType();
    var type = new ElementType();
    if (property.id() == ID.IDREF
        || (schemaType != null && schemaType.getLocalPart().equals("hexBinary"))) {
      type.canonicalizer = UnaryOperator.identity(); // JAXB checks these itself.
    } else if (isList) {
      type.canonicalizer = XmlScalars.createListCanonicalizer(getType(target));
    } else {
      return getType(target);
    }
    return type;
  }

  private static boolean isNullable(RuntimePropertyInfo property) {
    return !(property.getIndividualType() instanceof Class<?> type && type.isPrimitive());
  }
}

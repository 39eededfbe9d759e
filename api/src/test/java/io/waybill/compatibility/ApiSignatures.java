package io.waybill.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.ToolProvider;

/**
 * Lists the public API in a source directory, one guarantee to a line, so that a compatible change
 * only adds lines. It reads sources because {@code @hidden} is not in class files.
 */
final class ApiSignatures {
  private static final List<String> PUBLIC_PACKAGES = List.of("io.waybill", "io.waybill.test");

  private final Elements elements;
  private final Types types;
  private final Set<String> signatures = new TreeSet<>();

  private ApiSignatures(JavacTask task) {
    elements = task.getElements();
    types = task.getTypes();
  }

  static Set<String> readFrom(Path sourceDirectory) throws IOException {
    var compiler = ToolProvider.getSystemJavaCompiler();
    try (var files = compiler.getStandardFileManager(null, null, UTF_8);
        var paths = Files.walk(sourceDirectory)) {
      var units =
          files.getJavaFileObjectsFromPaths(
              paths.filter(path -> path.toString().endsWith(".java")).toList());
      var task =
          (JavacTask) compiler.getTask(null, files, null, List.of("-proc:none"), null, units);
      var reader = new ApiSignatures(task);
      for (Element element : task.analyze()) {
        if (element instanceof TypeElement type
            && PUBLIC_PACKAGES.contains(type.getEnclosingElement().toString())
            && reader.isExported(type)) {
          reader.addType(type);
        }
      }
      return reader.signatures;
    }
  }

  private void addType(TypeElement type) {
    addSignature(
        type, "is " + type.getKind() + " " + formatTypeParameters(type.getTypeParameters()));
    if (!type.getModifiers().contains(Modifier.FINAL)
        && !type.getModifiers().contains(Modifier.SEALED)) {
      addSignature(type, "is extensible");
    }
    if (type.getKind() == ElementKind.RECORD) {
      addSignature(type, "has components " + type.getRecordComponents());
    }
    addSupertypes(type, type.asType());
    // Inherited members count too, so that a member can move to or from a hidden superclass.
    for (Element member : elements.getAllMembers(type)) {
      if (isExported(member) && elements.getPackageOf(member).toString().startsWith("io.waybill")) {
        switch (member) {
          case TypeElement nested -> {
            if (nested.getEnclosingElement().equals(type)) {
              addType(nested);
            }
          }
          case ExecutableElement method -> addMethod(type, method);
          case VariableElement field ->
              addSignature(type, formatModifiers(field) + field.asType() + " " + field);
          default -> throw new IllegalStateException("Unexpected member " + member);
        }
      }
    }
  }

  private void addSupertypes(TypeElement type, TypeMirror subtype) {
    for (TypeMirror supertype : types.directSupertypes(subtype)) {
      if (isExported(types.asElement(supertype))
          && !supertype.toString().equals("java.lang.Object")) {
        addSignature(type, "extends " + supertype);
      }
      addSupertypes(type, supertype);
    }
  }

  private void addMethod(TypeElement type, ExecutableElement method) {
    String parameters =
        method.getParameters().stream()
            .map(parameter -> parameter.asType().toString())
            .collect(joining(", ", "(", ")"));
    String signature =
        formatModifiers(method)
            + formatTypeParameters(method.getTypeParameters())
            + (method.getKind() == ElementKind.CONSTRUCTOR
                ? "new"
                : method.getReturnType() + " " + method.getSimpleName())
            + parameters
            + (method.getThrownTypes().isEmpty() ? "" : " throws " + method.getThrownTypes());
    addSignature(type, signature);
    if (method.getDefaultValue() != null) {
      addSignature(type, signature + " default " + method.getDefaultValue());
    }
    if (method.isDefault()) {
      addSignature(type, signature + " default");
    }
  }

  private void addSignature(TypeElement type, String text) {
    String withoutTypeAnnotations = text.replaceAll("@[\\w.]+ ", "");
    signatures.add((type + ": " + withoutTypeAnnotations.replace("java.lang.", "")).strip());
  }

  private boolean isExported(Element element) {
    String comment = elements.getDocComment(element);
    return (element.getModifiers().contains(Modifier.PUBLIC)
            || element.getModifiers().contains(Modifier.PROTECTED))
        && (comment == null || !comment.contains("@hidden"));
  }

  private static String formatModifiers(Element member) {
    return (member.getModifiers().contains(Modifier.PROTECTED) ? "protected " : "")
        + (member.getModifiers().contains(Modifier.STATIC) ? "static " : "");
  }

  private static String formatTypeParameters(List<? extends TypeParameterElement> parameters) {
    return parameters.isEmpty()
        ? ""
        : parameters.stream()
            .map(parameter -> parameter + " extends " + parameter.getBounds())
            .collect(joining(", ", "<", "> "));
  }
}

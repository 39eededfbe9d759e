package io.waybill.rights;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.waybill.testbed.Directories;
import jakarta.ejb.Remote;
import jakarta.servlet.annotation.WebServlet;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Every REST call, page and remote method, read from the compiled classes. */
final class Endpoints {
  record RemoteMethod(String bean, Method method) {}

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(
              Directories.findProjectRoot().resolve("ejb-module/target/classes"),
              Directories.findProjectRoot().resolve("web-module/target/classes"));

  /** Keyed by names such as {@code Jobs.move/2}, where the number is the parameter count. */
  static final Map<String, RemoteMethod> REMOTE = findRemoteMethods();

  private Endpoints() {}

  /**
   * Returns names such as <code>GET /api/jobs/{}</code>; a page that has subpages ends in an
   * asterisk.
   */
  static List<String> findAll() {
    List<String> all = new ArrayList<>(REMOTE.keySet());
    for (JavaClass type : CLASSES) {
      type.tryGetAnnotationOfType(Path.class).ifPresent(path -> addCalls(type, path, all));
      type.tryGetAnnotationOfType(WebServlet.class).ifPresent(page -> addPages(type, page, all));
    }
    return all;
  }

  static String formatName(String method, String path) {
    return method + " " + path.replaceAll("\\{[^}]*}", "{}");
  }

  static boolean isCoveredBy(String endpoint, String row) {
    return endpoint.endsWith("/*")
        ? (row + "/").startsWith(endpoint.replace("*", ""))
        : row.equals(endpoint);
  }

  private static void addCalls(JavaClass type, Path base, List<String> all) {
    for (JavaMethod method : type.getAllMethods()) {
      String subPath =
          method.tryGetAnnotationOfType(Path.class).map(path -> "/" + path.value()).orElse("");
      method.getAnnotations().stream()
          .flatMap(verb -> verb.getRawType().tryGetAnnotationOfType(HttpMethod.class).stream())
          .forEach(verb -> all.add(formatName(verb.value(), "/api/" + base.value() + subPath)));
    }
  }

  private static void addPages(JavaClass type, WebServlet page, List<String> all) {
    boolean handlesPost =
        type.getAllMethods().stream()
            .filter(method -> !method.getOwner().getSimpleName().endsWith("AdminPage"))
            .filter(method -> method.getOwner().getPackageName().startsWith("io.waybill"))
            .anyMatch(method -> List.of("handlePost", "doPost").contains(method.getName()));
    for (String pattern : page.value().length > 0 ? page.value() : page.urlPatterns()) {
      String path = pattern.isEmpty() ? "/" : pattern;
      all.add("GET " + path);
      if (handlesPost) {
        all.add("POST " + path);
      }
    }
  }

  private static Map<String, RemoteMethod> findRemoteMethods() {
    Map<String, RemoteMethod> methods = new TreeMap<>();
    for (JavaClass bean : CLASSES) {
      for (Class<?> view :
          bean.tryGetAnnotationOfType(Remote.class).map(Remote::value).orElse(new Class<?>[0])) {
        for (Method method : view.getMethods()) {
          String name =
              view.getSimpleName() + "." + method.getName() + "/" + method.getParameterCount();
          if (!Modifier.isStatic(method.getModifiers())
              && methods.put(name, new RemoteMethod(bean.getSimpleName(), method)) != null) {
            throw new IllegalStateException("Two remote methods go by the name " + name);
          }
        }
      }
    }
    return methods;
  }
}

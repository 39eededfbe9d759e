package io.waybill.layering;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.waybill.testbed.Directories;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Dependencies point one way. This needs no server, only every module's classes. */
class LayeringIT {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              Stream.of("api", "wire", "broker-plugin", "engine", "ejb-module", "web-module")
                  .map(LayeringIT::getClassesDirectory)
                  .toList());

  @Test
  void modulesUseOnlyTheLayersBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("api")
        .definedBy(isInModule("api"))
        .layer("wire")
        .definedBy(isInModule("wire"))
        .layer("broker")
        .definedBy(isInModule("broker-plugin"))
        .layer("engine")
        .definedBy(isInModule("engine"))
        .layer("beans")
        .definedBy(isInModule("ejb-module"))
        .layer("web")
        .definedBy(isInModule("web-module"))
        .whereLayer("api")
        .mayNotAccessAnyLayer()
        .whereLayer("wire")
        .mayOnlyAccessLayers("api")
        .whereLayer("broker")
        .mayOnlyAccessLayers("api", "wire")
        .whereLayer("engine")
        .mayOnlyAccessLayers("api", "wire")
        .whereLayer("beans")
        .mayOnlyAccessLayers("api", "wire", "engine")
        .whereLayer("web")
        .mayOnlyAccessLayers("api", "beans")
        .check(PRODUCT);
  }

  @Test
  void featuresFormNoCycle() {
    slices().matching("io.waybill.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void pagesAndRestTouchNeitherTheBrokerNorTheDatabase() {
    noClasses()
        .that(isInModule("web-module"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "jakarta.jms..",
            "org.apache.activemq..",
            "jakarta.persistence..",
            "org.hibernate..",
            "java.sql..",
            "javax.sql..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheBeansReachTheDatabase() {
    noClasses()
        .that(DescribedPredicate.not(isInModule("ejb-module")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("jakarta.persistence..", "org.hibernate..", "javax.sql..")
        .check(PRODUCT);
  }

  @Test
  void packagesAreNamedForFeatures() {
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..impl..", "..dto..", "..service..", "..manager..")
        .check(PRODUCT);
  }

  private static DescribedPredicate<JavaClass> isInModule(String name) {
    String directory = getClassesDirectory(name).toUri().getPath();
    return describe(
        "are in " + name,
        type ->
            type.getSource()
                .map(source -> source.getUri().getPath())
                .filter(path -> path.startsWith(directory))
                .isPresent());
  }

  private static Path getClassesDirectory(String module) {
    return Directories.findProjectRoot().resolve(module).resolve("target/classes");
  }
}

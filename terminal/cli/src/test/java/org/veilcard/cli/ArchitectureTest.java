package org.veilcard.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.veilcard.credentials.Issuer;
import org.veilcard.credentials.SigningKey;

/** The rules of docs/architecture.md. They are checked here, as the command needs every module. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.veilcard");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("org.veilcard.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void noModuleUsesAnothersInternals() {
    for (String module :
        CLASSES.getPackage("org.veilcard").getSubpackages().stream()
            .map(each -> each.getName())
            .toList()) {
      noClasses()
          .that()
          .resideOutsideOfPackage(module + "..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage(module + "..internal..")
          .check(CLASSES);
    }
  }

  /**
   * The host-only mechanisms are built on the schemes' arithmetic, and their comparison times it.
   */
  @Test
  void onlyASchemesOwnPackagesKnowItsClasses() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "..idemix..",
            "..uprove..",
            "..bbs..",
            "..sdjwt..",
            "org.veilcard.mechanisms..",
            "org.veilcard.bench.peers..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..idemix..", "..uprove..", "..bbs..", "..sdjwt..")
        .check(CLASSES);
  }

  @Test
  void nothingThatTalksToACardSeesAnIssuersPrivateKey() {
    noClasses()
        .that()
        .resideInAnyPackage("org.veilcard.card..", "org.veilcard.cli..", "org.veilcard.ticketing..")
        .should()
        .callMethod(Issuer.class, "signingKey")
        .orShould()
        .dependOnClassesThat()
        .areAssignableTo(SigningKey.class)
        .check(CLASSES);
  }

  @Test
  void aGateNeedsNeitherTheSimulatorNorTheOffice() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "org.veilcard.ticketing.gate..",
            "org.veilcard.ticketing.fares..",
            "org.veilcard.ticketing.sync..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.veilcard.simulator..",
            "org.veilcard.ticketing.office..",
            "io.javalin..",
            "org.flywaydb..")
        .check(CLASSES);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }
}

package org.veilcard.ticketing.gtfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilcard.ticketing.PilotFiles;
import org.veilcard.ticketing.TestPilot;
import org.veilcard.ticketing.fares.Area;
import org.veilcard.ticketing.fares.Station;
import org.veilcard.ticketing.fares.Tariff;
import org.veilcard.ticketing.fares.TransferRule;

class GtfsImportTest {
  @TempDir Path folder;

  @BeforeEach
  void writeFaresV1() throws IOException {
    write("agency.txt", "agency_name,agency_timezone\nBus,Europe/Berlin\n");
    write("stops.txt", "stop_id,stop_name,zone_id\na,A,1\nb,B,2\nc,C,\n");
    write(
        "fare_attributes.txt",
        "fare_id,price,currency_type,transfers\nnear,2.00,EUR,0\nfar,3.10,EUR,\nnone,1,EUR,0\n");
    write(
        "fare_rules.txt", "fare_id,origin_id,destination_id\nnear,1,\nfar,1,2\nfar,2,1\nnone,9,\n");
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private static List<String> products(Tariff tariff) {
    return tariff.products().stream()
        .map(
            p ->
                String.join(
                    " / ",
                    p.id(),
                    p.ticket().toString(),
                    p.area().toString(),
                    p.category(),
                    p.price().toString()))
        .toList();
  }

  @Test
  void readsFaresV1AndNamesWhatItCannotHonour() {
    GtfsImport feed = GtfsImport.read(folder);
    assertThat(products(feed.tariff()))
        .containsExactly(
            "near / 1 ride / 1 /  / 2.00 EUR",
            "far / 1 ride / 1|2 /  / 3.10 EUR",
            "pilot-pass / month pass / 1|2 /  / 124.00 EUR");
    assertThat(feed.notes())
        .contains(
            Unhonoured.ENDLESS_TRANSFERS + ": far.",
            Unhonoured.DESTINATIONS + ": far.",
            Unhonoured.NO_STATION + ": none.");
  }

  @Test
  void readsTheCategoriesOfFaresV1() throws IOException {
    write("rider_categories.txt", "rider_category_id,rider_category_description\n2,Senior\n");
    write("fare_rider_categories.txt", "fare_id,rider_category_id,price\nnear,2,1\nnear,5,.5\n");
    assertThat(products(GtfsImport.read(folder).tariff()))
        .contains(
            "near/Senior / 1 ride / 1 / Senior / 1.00 EUR",
            "near/5 / 1 ride / 1 / 5 / 0.50 EUR",
            "pilot-pass / month pass / 1|2 /  / 124.00 EUR");
  }

  @Test
  void readsFaresV2() {
    GtfsImport feed = GtfsImport.read(TestPilot.SAMPLE_FEED);
    assertThat(products(feed.tariff()))
        .containsExactly(
            "single / 1 ride / all /  / 2.50 EUR",
            "ten / 10 rides / all /  / 21.00 EUR",
            "city-month / month pass / city /  / 55.00 EUR",
            "city-month/student / month pass / city / student / 30.00 EUR",
            "network-week / week pass / all /  / 24.00 EUR");
    assertThat(feed.tariff().stations())
        .hasSize(6)
        .contains(new Station("ring", "Ring Road", List.of("city", "outer")));
    assertThat(feed.tariff().transfers())
        .containsExactly(new TransferRule(Area.EVERYWHERE, Area.EVERYWHERE, 1, 60));
  }

  @Test
  void takesTheSpecificationsFeedWithoutZonesAsOneZone() {
    Path zip = TestPilot.ROOT.resolve("../shared/gtfs/sample-feed-1.zip");
    TestPilot.require(Files.exists(zip), zip.toString());
    GtfsImport feed = GtfsImport.read(zip);
    assertThat(feed.tariff().stations())
        .hasSize(9)
        .allMatch(station -> station.zones().equals(List.of("1")));
    assertThat(feed.notes()).contains(Unhonoured.ROUTES + ": p, a.");
  }

  @Test
  void readsAZippedFolderOfSpreadsheetFiles(@TempDir Path elsewhere) throws IOException {
    Path zip = elsewhere.resolve("feed.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (Path file : PilotFiles.list(folder)) {
        out.putNextEntry(
            new ZipEntry("export/" + file.getFileName().toString().replace(".txt", ".CSV")));
        out.write(
            Files.readString(file)
                .replace(',', ';')
                .replace('.', ',')
                .replace("\n", "\r\n;\r\n")
                .getBytes(StandardCharsets.UTF_16));
      }
    }
    assertThat(GtfsImport.read(zip)).isEqualTo(GtfsImport.read(folder));
  }

  @Test
  void matchesKeysThatOneFileHasAsDecimalsAndNamesAnEmptyFile() throws IOException {
    write("stops.txt", "stop_id,stop_name,zone_id\na,A,1.0\nb,B,2.0\nc,C,\n");
    write("fare_products.txt", "");
    GtfsImport feed = GtfsImport.read(folder);
    assertThat(products(feed.tariff())).contains("near / 1 ride / 1.0 /  / 2.00 EUR");
    assertThat(feed.notes()).contains("Files without rows: fare_products.txt.");
  }

  @Test
  void namesTheLineOfABadValue() throws IOException {
    write("fare_attributes.txt", "fare_id,price,currency_type\n\nnear,free,EUR\n");
    assertThatThrownBy(() -> GtfsImport.read(folder))
        .hasMessage("fare_attributes.txt, line 3: price \"free\" is not an amount such as 2.50.");
    assertThatThrownBy(() -> GtfsImport.read(folder.resolve("stops.txt")))
        .hasMessageContaining("neither a folder nor a whole zip");
  }
}

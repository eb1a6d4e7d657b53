<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.assay.Assay</id>
  <name>Assay</name>
  <summary>Honest answers from your tables, without writing code</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Assay opens a CSV file, a workbook or a database, and finds which columns matter, what predicts an outcome, whom to
      target, which channels earn the conversions, and what comes next.
      Figures are out of sample and come with their uncertainty.
    </p>
  </description>
  <launchable type="desktop-id">org.assay.Assay.desktop</launchable>
  <provides>
    <binary>assay</binary>
    <mediatype>application/x-assay</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.2.0" date="2027-01-01"/>
    <release version="1.1.0" date="2026-12-31"/>
    <release version="1.0.0" date="2026-12-31"/>
  </releases>
</component>

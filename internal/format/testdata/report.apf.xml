<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
<source_file URI="report.sgm" SOURCE="newswire" TYPE="text">
<document DOCID="R1">
  <entity ID="R1-E1" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
    <entity_mention ID="R1-E1-1" TYPE="NOM">
      <extent><charseq START="5" END="22">The mayor of Malmö</charseq></extent>
      <head><charseq START="9" END="13">mayor</charseq></head>
    </entity_mention>
    <entity_mention ID="R1-E1-2" TYPE="PRO">
      <extent><charseq START="29" END="31">she</charseq></extent>
      <head><charseq START="29" END="31">she</charseq></head>
    </entity_mention>
  </entity>
  <entity ID="R1-E2" TYPE="GPE" CLASS="SPC">
    <entity_mention ID="R1-E2-1" TYPE="NAM">
      <extent><charseq START="18" END="22">Malmö</charseq></extent>
      <head><charseq START="18" END="22">Malmö</charseq></head>
    </entity_mention>
  </entity>
</document>
</source_file>

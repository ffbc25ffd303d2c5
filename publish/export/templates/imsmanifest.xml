<?xml version="1.0" encoding="UTF-8"?>
{# An LMS keeps students' progress across a replacement only if the identifiers stay the same. #}
<manifest identifier="costbowl-lesson" version="1"
          xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
          xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{{ title }}</title>
      <item identifier="lesson" identifierref="page" isvisible="true">
        <title>{{ title }}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{{ launcher }}">
      {% for file in files %}
      <file href="{{ file }}"/>
      {% endfor %}
    </resource>
  </resources>
</manifest>

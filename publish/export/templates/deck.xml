<p:presentation xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"
                xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
  <p:notesMasterIdLst><p:notesMasterId r:id="{{ master }}"/></p:notesMasterIdLst>
  <p:extLst><p:ext uri="{521415D9-36F7-43E2-AB2F-B90AF26B5E84}">
    <p14:sectionLst xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main">
      {% for name, guid, ids in sections %}
      <p14:section name="{{ name }}" id="{{ '{' ~ guid ~ '}' }}">
        <p14:sldIdLst>{% for id in ids %}<p14:sldId id="{{ id }}"/>{% endfor %}</p14:sldIdLst>
      </p14:section>
      {% endfor %}
    </p14:sectionLst>
  </p:ext></p:extLst>
</p:presentation>

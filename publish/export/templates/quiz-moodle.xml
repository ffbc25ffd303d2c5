<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category">
    <category><text>$course$/top/{{ category }}</text></category>
  </question>
{% for variant in variants %}
  <question type="cloze">
    <name><text>{{ variant.name }}</text></name>
    <questiontext format="html"><text>{{ variant.text }}</text></questiontext>
    <generalfeedback format="html"><text>{{ variant.feedback }}</text></generalfeedback>
    <penalty>0.3333333</penalty>
    <hidden>0</hidden>
  </question>
{% endfor %}
</quiz>

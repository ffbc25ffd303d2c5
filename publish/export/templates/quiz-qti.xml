<?xml version="1.0" encoding="UTF-8"?>
{% macro html(text) %}<material><mattext texttype="text/html">{{ text }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>{% endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}">
<section ident="root_section">
{% for name, items in groups.items() %}
<section ident="{{ ident }}_{{ name }}" title="{{ name }}">
<selection_ordering><selection>
  <selection_number>1</selection_number>
  <selection_extension><points_per_item>1</points_per_item></selection_extension>
</selection></selection_ordering>
{% for item in items %}
<item ident="{{ ident }}_{{ name }}_{{ loop.index }}" title="{{ item.title }}">
  <itemmetadata><qtimetadata>
    {{ field("question_type", "numerical_question" if item.number else "multiple_choice_question") }}
    {{ field("points_possible", 1) }}
  </qtimetadata></itemmetadata>
  <presentation>
    {{ html(item.text) }}
  {% if item.number %}
    <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
  {% else %}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
    {% for choice in item.choices %}
      <response_label ident="{{ loop.index }}">{{ html(choice) }}</response_label>
    {% endfor %}
    </render_choice></response_lid>
  {% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
    <respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
    {# Canvas gives full marks for every number that it finds here, so no mistake is listed. #}
    <respcondition continue="No">
    {% if item.number %}
      <conditionvar><or><varequal respident="response1">{{ item.number.exact }}</varequal><and><vargte respident="response1">{{ item.number.low }}</vargte><varlte respident="response1">{{ item.number.high }}</varlte></and></or></conditionvar>
    {% else %}
      <conditionvar><varequal respident="response1">{{ item.right }}</varequal></conditionvar>
    {% endif %}
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
  </resprocessing>
  <itemfeedback ident="general_fb"><flow_mat>{{ html(item.working) }}</flow_mat></itemfeedback>
</item>
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>

{# The three files of a package. Canvas finds the settings by the quiz's identifier. #}

{% macro manifest() %}
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ quiz }}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
  <metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ quiz }}" type="imsqti_xmlv1p2">
      <file href="{{ quiz }}/{{ quiz }}.xml"/>
      <dependency identifierref="{{ quiz }}_settings"/>
    </resource>
    <resource identifier="{{ quiz }}_settings" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{{ quiz }}/assessment_meta.xml">
      <file href="{{ quiz }}/assessment_meta.xml"/>
    </resource>
  </resources>
</manifest>
{% endmacro %}

{% macro settings() %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ quiz }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ title }}</title>
  {% if instructions %}
  <description>{{ instructions }}</description>
  {% endif %}
  <shuffle_answers>false</shuffle_answers>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ pools | length }}</points_possible>
  <allowed_attempts>1</allowed_attempts>
  <available>false</available>
  <assignment identifier="{{ quiz }}_assignment">
    <title>{{ title }}</title>
    <workflow_state>unpublished</workflow_state>
    <quiz_identifierref>{{ quiz }}</quiz_identifierref>
    <points_possible>{{ pools | length }}</points_possible>
    <grading_type>points</grading_type>
    <submission_types>online_quiz</submission_types>
  </assignment>
</quiz>
{% endmacro %}

{% macro assessment() %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz }}" title="{{ title }}">
<section ident="root_section">
{% for name, items in pools.items() %}
{% set group = quiz ~ "_" ~ loop.index %}
<section ident="{{ group }}" title="{{ name }}">
<selection_ordering><selection>
  <selection_number>1</selection_number>
  <selection_extension><points_per_item>1</points_per_item></selection_extension>
</selection></selection_ordering>
{% for item in items %}
{{ question(item, group ~ "_" ~ loop.index) }}
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
{% endmacro %}

{% macro question(item, id) %}
<item ident="{{ id }}" title="{{ item.name }}">
<itemmetadata><qtimetadata>
  {{ field("question_type", "numerical_question" if item.numeric else "multiple_choice_question") }}
  {{ field("points_possible", 1) }}
  {{ field("assessment_question_identifierref", id ~ "_bank") }}
</qtimetadata></itemmetadata>
<presentation>
  {{ material(item.prompt) }}
  {% if item.numeric %}
  <response_str ident="response1" rcardinality="Single">
    <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
  </response_str>
  {% else %}
  <response_lid ident="response1" rcardinality="Single"><render_choice>
    {% for choice in item.responses %}
    <response_label ident="{{ id }}_{{ loop.index }}">{{ material(choice.given) }}</response_label>
    {% endfor %}
  </render_choice></response_lid>
  {% endif %}
</presentation>
<resprocessing>
  <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
  {% call shows("general_fb") %}<other/>{% endcall +%}
  {% if item.numeric %}
  {% set low, high = bounds(item.responses[0].given) %}
  {% call scores() %}<vargte respident="response1">{{ low }}</vargte><varlte respident="response1">{{ high }}</varlte>{% endcall +%}
  {% call shows("general_incorrect_fb") %}<other/>{% endcall +%}
  {% else %}
  {% for choice in item.responses %}
  {% set label = id ~ "_" ~ loop.index %}
  {% call shows(label ~ "_fb") %}<varequal respident="response1">{{ label }}</varequal>{% endcall +%}
  {% endfor %}
  {% set key = id ~ "_" ~ ((item.responses | map(attribute="right") | list).index(true) + 1) %}
  {% call scores() %}<varequal respident="response1">{{ key }}</varequal>{% endcall +%}
  {% endif %}
</resprocessing>
{{ feedback("general_fb", item.solution) }}
{% if item.numeric %}
{{ feedback("general_incorrect_fb", item.responses[1:] | join(attribute="feedback")) }}
{% else %}
{% for choice in item.responses %}
{{ feedback(id ~ "_" ~ loop.index ~ "_fb", choice.feedback) }}
{% endfor %}
{% endif %}
</item>
{%- endmacro %}

{% macro shows(id) %}
<respcondition continue="Yes"><conditionvar>{{ caller() }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ id }}"/></respcondition>
{%- endmacro %}

{% macro scores() %}
<respcondition continue="No"><conditionvar>{{ caller() }}</conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
{%- endmacro %}

{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}

{% macro feedback(id, html) %}
<itemfeedback ident="{{ id }}"><flow_mat>{{ material(html) }}</flow_mat></itemfeedback>
{%- endmacro %}

{% macro material(html) %}
<material><mattext texttype="text/html">{{ html }}</mattext></material>
{%- endmacro %}

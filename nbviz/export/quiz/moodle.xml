{% macro text(html) %}<text><![CDATA[{{ html | safe }}]]></text>{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% if instructions %}
<question type="category"><category><text>{{ title }}/00 Instructions</text></category></question>
<question type="description">
  <name><text>Instructions</text></name>
  <questiontext format="html">{{ text(instructions) }}</questiontext>
</question>
{% endif %}
{% for name, items in pools.items() %}
<question type="category"><category><text>{{ title }}/{{ name }}</text></category></question>
{% for item in items %}
<question type="{{ 'numerical' if item.numeric else 'multichoice' }}">
  <name><text>{{ item.name }}</text></name>
  <questiontext format="html">{{ text(item.prompt) }}</questiontext>
  <generalfeedback format="html">{{ text(item.solution) }}</generalfeedback>
  <defaultgrade>1</defaultgrade>
  {% if not item.numeric %}
  <single>true</single>
  <shuffleanswers>false</shuffleanswers>
  <answernumbering>none</answernumbering>
  {% endif %}
  {% for response in item.responses %}
  <answer fraction="{{ 100 if response.right else 0 }}" format="{{ 'plain_text' if item.numeric else 'html' }}">
    {% if item.numeric %}
    {% set answer, tolerance = figures(response.given) %}
    <text>{{ answer }}</text><tolerance>{{ tolerance }}</tolerance>
    {% else %}
    {{ text(response.given) }}
    {% endif %}
    <feedback format="html">{{ text(response.feedback) }}</feedback>
  </answer>
  {% endfor %}
</question>
{% endfor %}
{% endfor %}
</quiz>

//! Makes a tool's definition from its variant of an enum, and reads a call of it.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// An empty one of these names no element.
const TARGET_FIELDS: [&str; 8] = ["ref", "role", "name", "text", "label", "placeholder", "testId", "selector"];

pub struct Definition {
    pub name: String,
    pub description: String,
    schema: Value,
}

/// Only types, choices and what is required. The rest would cost tokens, and some providers refuse a union with null.
fn plain(schema: &Value) -> Value {
    if let Some(alternatives) = ["anyOf", "oneOf"].iter().find_map(|key| schema[key].as_array()) {
        let mut parts: Vec<_> = alternatives.iter().filter(|it| it["type"] != "null").map(plain).collect();
        if parts.iter().all(|part| part["enum"].is_array()) {
            let choices: Vec<_> = parts.iter().flat_map(|part| listed(&part["enum"])).collect();
            return json!({ "type": "string", "enum": choices });
        }
        return if parts.len() == 1 { parts.remove(0) } else { json!({ "anyOf": parts }) };
    }
    let mut kept = json!({ "type": listed(&schema["type"]).into_iter().find(|kind| kind != "null") });
    let choices: Vec<_> =
        [listed(&schema["enum"]), listed(&schema["const"])].concat().into_iter().filter(Value::is_string).collect();
    if !choices.is_empty() {
        kept["enum"] = choices.into();
    }
    if kept["type"] == "array" {
        kept["items"] = plain(&schema["items"]);
    }
    if kept["type"] == "object" {
        let properties = schema["properties"].as_object().into_iter().flatten();
        kept["properties"] =
            properties.map(|(name, schema)| (name.clone(), plain(schema))).collect::<Map<_, _>>().into();
    }
    if schema["required"].is_array() {
        kept["required"] = schema["required"].clone();
    }
    kept
}

fn listed(value: &Value) -> Vec<Value> {
    value.as_array().cloned().unwrap_or_else(|| vec![value.clone()])
}

pub fn definitions_of<Tools: JsonSchema>() -> Vec<Definition> {
    let generator = SchemaSettings::default().with(|settings| settings.inline_subschemas = true).into_generator();
    let all = generator.into_root_schema_for::<Tools>().to_value();
    let definition = |variant: &Value| {
        let (name, arguments) = variant["properties"].as_object()?.iter().next()?;
        let description = variant["description"].as_str()?.replace('\n', " ");
        Some(Definition { name: name.clone(), description, schema: plain(arguments) })
    };
    all["oneOf"].as_array().into_iter().flatten().filter_map(definition).collect()
}

impl Definition {
    /// The others steer the autopilot's own loop.
    pub fn uses_browser(&self) -> bool {
        self.name.starts_with("browser_")
    }

    pub fn schema(&self) -> Value {
        self.schema.clone()
    }
}

/// Takes out what stands for nothing, since some models fill in every field. `place` names the value in an error.
fn tidy(value: &mut Value, schema: &Value, place: &str) -> Result<(), String> {
    if let Some(items) = value.as_array_mut() {
        return items.iter_mut().try_for_each(|item| tidy(item, &schema["items"], place));
    }
    let Some(properties) = schema["properties"].as_object() else { return Ok(()) };
    if value.is_string() && properties.contains_key("ref") {
        *value = json!({ "ref": value.take() });
    }
    let Some(given) = value.as_object_mut() else { return Ok(()) };
    let is_optional = |field: &str| !listed(&schema["required"]).contains(&field.into());
    let is_target_field = |field: &str| properties.contains_key("ref") && TARGET_FIELDS.contains(&field);
    given.retain(|field, value| {
        let is_empty = *value == json!({}) || (*value == "" && is_target_field(field));
        !(value.is_null() || (is_empty && is_optional(field)))
    });
    for (field, value) in given {
        let Some(schema) = properties.get(field) else {
            let known: Vec<_> = properties.keys().map(String::as_str).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            return Err(format!("{place} has no argument {field:?}. It takes: {known}."));
        };
        tidy(value, schema, &format!("{place}'s {field}"))?;
    }
    Ok(())
}

/// Reads a call of one of `definitions`. The error is for the model, which may try again.
pub fn parse_call<T: DeserializeOwned>(definitions: &[Definition], name: &str, arguments: &Value) -> Result<T, String> {
    let definition =
        definitions.iter().find(|it| it.name == name).ok_or_else(|| format!("There is no tool named {name:?}."))?;
    let mut given = match arguments {
        Value::Object(_) => arguments.clone(),
        Value::Null => json!({}),
        Value::String(text) if text.trim().is_empty() => json!({}),
        _ => return Err(format!("The arguments of {name} are not a JSON object.")),
    };
    tidy(&mut given, &definition.schema, name)?;
    serde_path_to_error::deserialize(json!({ name: given }))
        .map_err(|error| format!("The arguments of {name} are wrong: {error}."))
}

#[cfg(test)]
mod tests {
    use crate::tools::{DEFINITIONS, Target, Tool};
    use serde_json::json;

    fn schema_of(name: &str) -> serde_json::Value {
        DEFINITIONS.iter().find(|it| it.name == name).unwrap().schema()
    }

    #[test]
    fn a_schema_has_only_types_choices_and_what_is_required() {
        let action = json!({ "type": "string", "enum": ["open", "switch", "close"] });
        let properties = json!({ "action": action, "index": { "type": "integer" }, "url": { "type": "string" } });
        assert_eq!(
            schema_of("browser_tabs"),
            json!({ "type": "object", "properties": properties, "required": ["action"] })
        );
        assert_eq!(
            schema_of("browser_scroll")["properties"]["direction"]["enum"],
            json!(["up", "down", "left", "right"])
        );
        assert_eq!(
            schema_of("browser_state")["properties"],
            json!({ "page": { "type": "integer" }, "ref": { "type": "string" } })
        );
        let texts = json!({ "type": "array", "items": { "type": "string" } });
        assert_eq!(
            schema_of("browser_select")["properties"]["option"],
            json!({ "anyOf": [{ "type": "string" }, texts] })
        );
        assert_eq!(schema_of("browser_fill_form")["properties"]["fields"]["items"]["required"], json!(["value"]));
        assert_eq!(DEFINITIONS.len(), 27);
    }

    #[test]
    fn an_inner_object_is_read_as_the_arguments_are() {
        let element = |name: &str| Target::by_reference(name.to_owned());
        for to in [json!("e2"), json!({ "ref": "e2", "label": "", "x": null })] {
            let tool = Tool::parse("browser_drag", &json!({ "ref": "e1", "from": {}, "to": to }));
            assert_eq!(tool, Ok(Tool::drag(element("e1"), element("e2").into())));
        }
        let error = Tool::parse("browser_fill_form", &json!({ "fields": [{ "lable": "Name", "value": "" }] }));
        assert!(error.unwrap_err().starts_with("browser_fill_form's fields has no argument \"lable\""));
    }

    #[test]
    fn empty_text_can_be_typed_but_names_no_element() {
        let tool = Tool::parse("browser_type", &json!({ "text": "", "ref": "e1", "label": "", "submit": null }));
        assert_eq!(
            tool,
            Ok(Tool::Type { text: String::new(), submit: false, target: Target::by_reference("e1".to_owned()) })
        );
    }
}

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
    properties: Map<String, Value>,
    required: Vec<Value>,
}

/// Only the type and the choices. The rest would cost tokens, and some providers refuse a union with null.
fn plain_property(schema: &Value) -> Value {
    let alternatives = ["anyOf", "oneOf"].iter().find_map(|key| schema[key].as_array());
    let parts: Vec<_> = alternatives.map_or(vec![schema.clone()], |all| all.iter().map(plain_property).collect());
    let listed = |value: &Value| value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
    let kind = parts.iter().flat_map(|part| listed(&part["type"])).find(|kind| kind.is_string() && kind != "null");
    let mut choices: Vec<_> =
        parts.iter().flat_map(|part| [listed(&part["enum"]), listed(&part["const"])]).flatten().collect();
    choices.retain(Value::is_string);
    if choices.is_empty() { json!({ "type": kind }) } else { json!({ "type": kind, "enum": choices }) }
}

pub fn definitions_of<Tools: JsonSchema>() -> Vec<Definition> {
    let generator = SchemaSettings::default().with(|settings| settings.inline_subschemas = true).into_generator();
    let all = generator.into_root_schema_for::<Tools>().to_value();
    let definition = |variant: &Value| {
        let (name, arguments) = variant["properties"].as_object()?.iter().next()?;
        let properties = arguments["properties"].as_object().into_iter().flatten();
        Some(Definition {
            name: name.clone(),
            description: variant["description"].as_str()?.replace('\n', " "),
            properties: properties.map(|(name, schema)| (name.clone(), plain_property(schema))).collect(),
            required: arguments["required"].as_array().cloned().unwrap_or_default(),
        })
    };
    all["oneOf"].as_array().into_iter().flatten().filter_map(definition).collect()
}

impl Definition {
    /// The others steer the autopilot's own loop.
    pub fn uses_browser(&self) -> bool {
        self.name.starts_with("browser_")
    }

    pub fn schema(&self) -> Value {
        let mut schema = json!({ "type": "object", "properties": self.properties });
        if !self.required.is_empty() {
            schema["required"] = self.required.clone().into();
        }
        schema
    }

    fn is_target_field(&self, field: &str) -> bool {
        self.properties.contains_key("ref") && TARGET_FIELDS.contains(&field) && !self.required.contains(&field.into())
    }
}

/// Reads a call of one of `definitions`. The error is for the model, which may try again.
pub fn parse_call<T: DeserializeOwned>(definitions: &[Definition], name: &str, arguments: &Value) -> Result<T, String> {
    let definition =
        definitions.iter().find(|it| it.name == name).ok_or_else(|| format!("There is no tool named {name:?}."))?;
    let mut given = match arguments {
        Value::Object(fields) => fields.clone(),
        Value::Null => Map::new(),
        Value::String(text) if text.trim().is_empty() => Map::new(),
        _ => return Err(format!("The arguments of {name} are not a JSON object.")),
    };
    // Some models fill in every field.
    given.retain(|field, value| !(value.is_null() || (*value == "" && definition.is_target_field(field))));
    if let Some(unknown) = given.keys().find(|field| !definition.properties.contains_key(*field)) {
        let known: Vec<_> = definition.properties.keys().map(String::as_str).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        return Err(format!("{name} has no argument {unknown:?}. It takes: {known}."));
    }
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
        assert_eq!(DEFINITIONS.len(), 20);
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

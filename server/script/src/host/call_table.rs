//! Makes, from one row for each call of the runtime, the enum, its effect, its handler and its TypeScript.

/// A row is `Name { params } on SUBJECT -> Result, effect => work;`. `SUBJECT` is the TypeScript of the params that
/// say what the call is about, which `About` reads.
macro_rules! calls {
    (|$it:ident, $progress:ident| $(
        $(#[$doc:meta])*
        $name:ident $({ $($(#[$attribute:meta])* $field:ident: $type:ty),* })? $(($params:ident: $params_type:ty))?
        on $subject:ident -> $result:ty, $effect:expr => $work:expr;
    )*) => {
        #[derive(Deserialize, TS)]
        #[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
        #[ts(optional_fields)]
        pub enum Call {
            $($(#[$doc])* $name $({ $($(#[$attribute])* $field: $type),* })? $(($params_type))?,)*
        }

        impl Call {
            #[allow(unused_variables, reason = "few effects depend on a param")]
            pub fn effect(&self) -> Effect {
                match self {
                    $(Self::$name $({ $($field),* })? $(($params))? => $effect,)*
                }
            }

            /// Each is boxed, or the future of every call would be as large as the largest.
            pub fn serve<'a>(self, $it: &'a Serving, $progress: &'a Progress) -> BoxFuture<'a, Result<Value>> {
                match self {
                    $(Self::$name $({ $($field),* })? $(($params))? => Box::pin(async move {
                        let result: $result = $work;
                        Ok(serde_json::json!(result))
                    }),)*
                }
            }

            pub fn declare(declarations: &mut Declarations) {
                declarations.add::<Self>();
                declarations.code("type ParamsOf<Name extends string> = Extract<Call, Record<Name, unknown>>[Name];".to_owned());
                let members = [$({
                    let (name, result) = (stringify!($name), declarations.add::<$result>());
                    (name, format!("[{} & ParamsOf<'{}'>, {result}]", $subject, wire_name(name)))
                },)*];
                declarations.table("Calls", &members);
            }
        }
    };
}
pub(super) use calls;

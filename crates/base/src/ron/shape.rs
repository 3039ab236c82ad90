//! One level of a RON value, with what is inside it left unparsed.

use std::fmt;

use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

pub enum Shape<'a> {
    Named(Vec<(String, &'a RawValue)>),
    Listed(Vec<&'a RawValue>),
    Plain,
}

impl<'de> Deserialize<'de> for Shape<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

impl<'de> Visitor<'de> for ShapeVisitor {
    type Value = Shape<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a struct, a map, a tuple or a list")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Shape::Listed(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut listed = Vec::new();
        while let Some(item) = items.next_element()? {
            listed.push(item);
        }
        Ok(Shape::Listed(listed))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut named = Vec::new();
        while let Some(field) = fields.next_entry()? {
            named.push(field);
        }
        Ok(Shape::Named(named))
    }
}

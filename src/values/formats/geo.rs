//! Points, GeoJSON (RFC 7946) and TopoJSON.

use super::Format;
use serde_json::Value;

/// Longitude and latitude.
pub fn parse_point(format: Format, cell: &[u8]) -> Option<[f64; 2]> {
    if format == Format::Point {
        let (longitude, latitude) = str::from_utf8(cell).ok()?.split_once(',')?;
        let parse_degrees = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        return Some([parse_degrees(longitude.trim_end())?, parse_degrees(latitude.trim_start())?]);
    }
    let (longitude, latitude) = match &serde_json::from_slice(cell).ok()? {
        Value::Array(items) if items.len() == 2 => (items[0].as_f64(), items[1].as_f64()),
        Value::Object(members) if members.len() == 2 => {
            (members.get("lon")?.as_f64(), members.get("lat")?.as_f64())
        }
        _ => return None,
    };
    Some([longitude?, latitude?])
}

pub fn is_in_range([longitude, latitude]: [f64; 2]) -> bool {
    longitude.abs() <= 180.0 && latitude.abs() <= 90.0
}

pub fn get_key(point: [f64; 2]) -> Vec<u8> {
    // Adding zero makes -0 the same as 0.
    point.map(|degrees| (degrees + 0.0).to_le_bytes()).concat()
}

pub fn is_geojson(cell: &[u8]) -> bool {
    serde_json::from_slice(cell).is_ok_and(|value: Value| match value["type"].as_str() {
        Some("FeatureCollection") => all(&value["features"], 0, &is_feature),
        Some("Feature") => is_feature(&value),
        _ => is_geometry(&value),
    })
}

pub fn is_topojson(cell: &[u8]) -> bool {
    serde_json::from_slice(cell).is_ok_and(|value: Value| {
        value["type"] == "Topology"
            && all(&value["arcs"], 0, &is_line)
            && value["objects"].as_object().is_some_and(|objects| objects.values().all(is_topology_object))
    })
}

/// Whether `value` is an array of at least `min_length` items, which all pass.
fn all(value: &Value, min_length: usize, predicate: &dyn Fn(&Value) -> bool) -> bool {
    value.as_array().is_some_and(|items| items.len() >= min_length && items.iter().all(predicate))
}

fn is_feature(value: &Value) -> bool {
    value["type"] == "Feature"
        && value.get("geometry").is_some_and(|geometry| geometry.is_null() || is_geometry(geometry))
        && (value["properties"].is_null() || value["properties"].is_object())
}

fn is_geometry(value: &Value) -> bool {
    let name = value["type"].as_str().unwrap_or_default();
    let single = name.strip_prefix("Multi");
    let is_shape = match single.unwrap_or(name) {
        "Point" => is_position,
        "LineString" => is_line,
        "Polygon" => is_polygon,
        _ => return name == "GeometryCollection" && all(&value["geometries"], 0, &is_geometry),
    };
    let coordinates = &value["coordinates"];
    // An empty array is how any empty shape is written.
    all(coordinates, 0, &|item| single.is_some() && is_shape(item))
        || single.is_none() && is_shape(coordinates)
}

fn is_position(value: &Value) -> bool {
    all(value, 2, &Value::is_number)
}

fn is_line(value: &Value) -> bool {
    all(value, 2, &is_position)
}

fn is_polygon(value: &Value) -> bool {
    let is_closed =
        |ring: &Vec<Value>| (0..2).all(|axis| ring[0][axis].as_f64() == ring[ring.len() - 1][axis].as_f64());
    all(value, 0, &|ring| all(ring, 4, &is_position) && ring.as_array().is_some_and(is_closed))
}

fn is_topology_object(value: &Value) -> bool {
    fn has_arcs(value: &Value, depth: usize) -> bool {
        if depth == 0 { value.is_i64() } else { all(value, 0, &|item| has_arcs(item, depth - 1)) }
    }
    match value["type"].as_str() {
        Some("Point" | "MultiPoint") => is_geometry(value),
        Some("LineString") => has_arcs(&value["arcs"], 1),
        Some("MultiLineString" | "Polygon") => has_arcs(&value["arcs"], 2),
        Some("MultiPolygon") => has_arcs(&value["arcs"], 3),
        Some("GeometryCollection") => all(&value["geometries"], 0, &is_topology_object),
        _ => value.get("type").is_some_and(Value::is_null),
    }
}

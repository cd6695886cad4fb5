//! Results, reduced to the resolution of a picture.

mod bins;
mod extent;
mod layer;
mod series;

pub use bins::Bins;
pub use extent::Extent;
pub use layer::Layer;
pub use series::Series;

//! How much room a panel may take.

/// What a figure tells each of its panels.
#[derive(Clone, Copy)]
pub struct Room {
    /// The usual height of a chart's y axis.
    pub axis_height: i32,
    /// The share of its usual heights that a panel keeps, in percent. It is below 100 only to fit a page.
    pub percent: i32,
    pub is_printed: bool,
    /// The width of a column at the left of the figure, if its forests share their labels there.
    pub gutter: Option<i32>,
}

impl Room {
    /// What is left of a `usual` height, which cannot go below the `least`.
    pub fn squeezed(self, usual: i32, least: i32) -> i32 {
        (usual * self.percent / 100).max(least.min(usual))
    }
}

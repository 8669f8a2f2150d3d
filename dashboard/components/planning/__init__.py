"""What the Compare and Plan pages share."""

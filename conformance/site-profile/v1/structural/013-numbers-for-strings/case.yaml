schema: site-profile/1
name: 1
title: 1
url: 1
acknowledgement: 1
mention: 1
mention_pattern: 1
scheduler: 1

specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      ui:
        label: Site
        options:
          - value: 0
            label: N
          - value: 1
            label: N
          - value: 2
            label: N
          - value: 3
            label: N
          - value: 4
            label: N
          - value: 5
            label: N
          - value: 6
            label: N
          - value: 7
            label: N
          - value: 8
            label: N
          - value: 9
            label: N
          - value: 10
            label: N
          - value: 11
            label: N
          - value: 12
            label: N
          - value: 13
            label: N
          - value: 14
            label: N
          - value: 15
            label: N
          - value: 16
            label: N
          - value: 17
            label: N
          - value: 18
            label: N
          - value: 19
            label: N
          - value: 20
            label: N
          - value: 21
            label: N
          - value: 22
            label: N
          - value: 23
            label: N
          - value: 24
            label: N
          - value: 25
            label: N
          - value: 26
            label: N
          - value: 27
            label: N
          - value: 28
            label: N
          - value: 29
            label: N
          - value: 30
            label: N
          - value: 31
            label: N
          - value: 32
            label: N
          - value: 33
            label: N
          - value: 34
            label: N
          - value: 35
            label: N
          - value: 36
            label: N
          - value: 37
            label: N
          - value: 38
            label: N
          - value: 39
            label: N
          - value: 40
            label: N
          - value: 41
            label: N
          - value: 42
            label: N
          - value: 43
            label: N
          - value: 44
            label: N
          - value: 45
            label: N
          - value: 46
            label: N
          - value: 47
            label: N
          - value: 48
            label: N
          - value: 49
            label: N
          - value: 50
            label: N
          - value: 51
            label: N
          - value: 52
            label: N
          - value: 53
            label: N
          - value: 54
            label: N
          - value: 55
            label: N
          - value: 56
            label: N
          - value: 57
            label: N
          - value: 58
            label: N
          - value: 59
            label: N
          - value: 60
            label: N
          - value: 61
            label: N
          - value: 62
            label: N
          - value: 63
            label: N
          - value: 64
            label: N
          - value: 65
            label: N
          - value: 66
            label: N
          - value: 67
            label: N
          - value: 68
            label: N
          - value: 69
            label: N
          - value: 70
            label: N
          - value: 71
            label: N
          - value: 72
            label: N
          - value: 73
            label: N
          - value: 74
            label: N
          - value: 75
            label: N
          - value: 76
            label: N
          - value: 77
            label: N
          - value: 78
            label: N
          - value: 79
            label: N
          - value: 80
            label: N
          - value: 81
            label: N
          - value: 82
            label: N
          - value: 83
            label: N
          - value: 84
            label: N
          - value: 85
            label: N
          - value: 86
            label: N
          - value: 87
            label: N
          - value: 88
            label: N
          - value: 89
            label: N
          - value: 90
            label: N
          - value: 91
            label: N
          - value: 92
            label: N
          - value: 93
            label: N
          - value: 94
            label: N
          - value: 95
            label: N
          - value: 96
            label: N
          - value: 97
            label: N
          - value: 98
            label: N
          - value: 99
            label: N
          - value: 100
            label: N
          - value: 101
            label: N
          - value: 102
            label: N
          - value: 103
            label: N
          - value: 104
            label: N
          - value: 105
            label: N
          - value: 106
            label: N
          - value: 107
            label: N
          - value: 108
            label: N
          - value: 109
            label: N
          - value: 110
            label: N
          - value: 111
            label: N
          - value: 112
            label: N
          - value: 113
            label: N
          - value: 114
            label: N
          - value: 115
            label: N
          - value: 116
            label: N
          - value: 117
            label: N
          - value: 118
            label: N
          - value: 119
            label: N
          - value: 120
            label: N
          - value: 121
            label: N
          - value: 122
            label: N
          - value: 123
            label: N
          - value: 124
            label: N
          - value: 125
            label: N
          - value: 126
            label: N
          - value: 127
            label: N
          - value: 128
            label: N
          - value: 129
            label: N
          - value: 130
            label: N
          - value: 131
            label: N
          - value: 132
            label: N
          - value: 133
            label: N
          - value: 134
            label: N
          - value: 135
            label: N
          - value: 136
            label: N
          - value: 137
            label: N
          - value: 138
            label: N
          - value: 139
            label: N
          - value: 140
            label: N
          - value: 141
            label: N
          - value: 142
            label: N
          - value: 143
            label: N
          - value: 144
            label: N
          - value: 145
            label: N
          - value: 146
            label: N
          - value: 147
            label: N
          - value: 148
            label: N
          - value: 149
            label: N
          - value: 150
            label: N
          - value: 151
            label: N
          - value: 152
            label: N
          - value: 153
            label: N
          - value: 154
            label: N
          - value: 155
            label: N
          - value: 156
            label: N
          - value: 157
            label: N
          - value: 158
            label: N
          - value: 159
            label: N
          - value: 160
            label: N
          - value: 161
            label: N
          - value: 162
            label: N
          - value: 163
            label: N
          - value: 164
            label: N
          - value: 165
            label: N
          - value: 166
            label: N
          - value: 167
            label: N
          - value: 168
            label: N
          - value: 169
            label: N
          - value: 170
            label: N
          - value: 171
            label: N
          - value: 172
            label: N
          - value: 173
            label: N
          - value: 174
            label: N
          - value: 175
            label: N
          - value: 176
            label: N
          - value: 177
            label: N
          - value: 178
            label: N
          - value: 179
            label: N
          - value: 180
            label: N
          - value: 181
            label: N
          - value: 182
            label: N
          - value: 183
            label: N
          - value: 184
            label: N
          - value: 185
            label: N
          - value: 186
            label: N
          - value: 187
            label: N
          - value: 188
            label: N
          - value: 189
            label: N
          - value: 190
            label: N
          - value: 191
            label: N
          - value: 192
            label: N
          - value: 193
            label: N
          - value: 194
            label: N
          - value: 195
            label: N
          - value: 196
            label: N
          - value: 197
            label: N
          - value: 198
            label: N
          - value: 199
            label: N
          - value: 200
            label: N
          - value: 201
            label: N
          - value: 202
            label: N
          - value: 203
            label: N
          - value: 204
            label: N
          - value: 205
            label: N
          - value: 206
            label: N
          - value: 207
            label: N
          - value: 208
            label: N
          - value: 209
            label: N
          - value: 210
            label: N
          - value: 211
            label: N
          - value: 212
            label: N
          - value: 213
            label: N
          - value: 214
            label: N
          - value: 215
            label: N
          - value: 216
            label: N
          - value: 217
            label: N
          - value: 218
            label: N
          - value: 219
            label: N
          - value: 220
            label: N
          - value: 221
            label: N
          - value: 222
            label: N
          - value: 223
            label: N
          - value: 224
            label: N
          - value: 225
            label: N
          - value: 226
            label: N
          - value: 227
            label: N
          - value: 228
            label: N
          - value: 229
            label: N
          - value: 230
            label: N
          - value: 231
            label: N
          - value: 232
            label: N
          - value: 233
            label: N
          - value: 234
            label: N
          - value: 235
            label: N
          - value: 236
            label: N
          - value: 237
            label: N
          - value: 238
            label: N
          - value: 239
            label: N
          - value: 240
            label: N
          - value: 241
            label: N
          - value: 242
            label: N
          - value: 243
            label: N
          - value: 244
            label: N
          - value: 245
            label: N
          - value: 246
            label: N
          - value: 247
            label: N
          - value: 248
            label: N
          - value: 249
            label: N
          - value: 250
            label: N
          - value: 251
            label: N
          - value: 252
            label: N
          - value: 253
            label: N
          - value: 254
            label: N
          - value: 255
            label: N
          - value: 256
            label: N
  nodes: {}
